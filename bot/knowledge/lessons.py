"""Saved answers, notices and corrections, as sources. They have an index of their own, which is quick to rebuild."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.core import revisions
from bot.core.database import Database
from bot.core.profile import Profile, load_profile
from bot.core.revisions import Counted
from bot.core.text import words
from bot.knowledge import from_settings, notice_subjects, places, terms
from bot.knowledge.index import Index
from bot.knowledge.sources import Source, SourceKind, from_answer, reworded
from bot.knowledge.vectors import digest
from bot.locales import chat
from bot.locales.everyday import SETTINGS
from bot.runtime import Encoders
from models.base import now
from models.lessons import AnswerStatus, Correction, Notice, SavedAnswer


@dataclass(frozen=True)
class NoticeReach:
    """The intents and the everyday questions whose replies a notice leads."""

    topics: list[str]
    subjects: list[str]
    is_chosen: bool
    """By a manager, and not only suggested."""

    @classmethod
    def of(cls, notice: Notice, encoders: Encoders) -> "NoticeReach":
        if notice.subjects is None:
            return cls(notice.topics, notice_subjects.suggested(notice.text, encoders), is_chosen=False)
        return cls(notice.topics, notice.subjects, is_chosen=True)


@dataclass(frozen=True)
class Lessons:
    index: Index
    overruled: dict[Source, Source | None]
    """Imported passages that a manager has reworded, each with its new wording, or hidden."""
    notices: dict[Source, NoticeReach]
    """Those in force."""
    approved: dict[tuple[str, str | None], Source]
    """The saved answers, by the digest of each wording that they were approved for, and by their product."""
    everyday: dict[str, Source]
    """The approved answer to each everyday question that has one."""
    written: dict[str, SavedAnswer]
    """What a hosted model has prepared for each."""
    withheld: frozenset[str]
    """The everyday questions that go to the team."""
    stopped: dict[Source, frozenset[str]]
    """Each notice, with the areas to which it says that the shop is not shipping."""


@dataclass(frozen=True)
class Pending:
    """What is being rehearsed. It is read as if it were stored, and never is."""

    answer: SavedAnswer | None = None
    correction: Correction | None = None
    retires: tuple[int, ...] = ()
    """The ids of the answers whose place the new one takes."""


NOTHING_PENDING = Pending()
STILL_SHIPS = "do you ship to {place}?"
STOPPED_BELOW = -0.5
"""In log-odds of the reading model's yes."""


def lessons_version(session: Session) -> Hashable:
    """A notice also ends by itself, with nothing written."""
    in_force = session.scalar(select(func.count()).where(Notice.expires_at > now()))
    profile = load_profile(session)
    settings = tuple(
        from_settings.sentence(subject, profile) for subject in (*from_settings.LEADING, *terms.SETTING_OF)
    )
    return revisions.current(session, Counted.LESSONS), in_force, settings


def approved_answers(session: Session) -> Sequence[SavedAnswer]:
    return session.scalars(select(SavedAnswer).where(SavedAnswer.status == AnswerStatus.APPROVED)).all()


def _approved_rows(session: Session) -> Sequence[SavedAnswer]:
    """As plain rows, which load five times as fast."""
    rows = select(*SavedAnswer.__table__.columns).where(SavedAnswer.status == AnswerStatus.APPROVED)
    return cast(Sequence[SavedAnswer], session.execute(rows).all())


def prepared_answers(session: Session) -> Sequence[SavedAnswer]:
    return session.scalars(select(SavedAnswer).where(SavedAnswer.status == AnswerStatus.PREPARED)).all()


def withheld_subjects(session: Session) -> frozenset[str]:
    subjects = select(SavedAnswer.subject).where(SavedAnswer.status == AnswerStatus.WITHHELD)
    return frozenset(map(str, session.scalars(subjects)))


def is_outdated(answer: SavedAnswer, profile: Profile) -> bool:
    """An everyday answer is not stated as it was, once its source or its setting has changed."""
    if answer.subject in from_settings.LEADING:
        setting_then = next((line["quote"] for line in answer.sources if line["title"] == SETTINGS), "")
        if setting_then != from_settings.sentence(answer.subject, profile):
            return True
    return bool(answer.subject and answer.review) or terms.contradicts(answer.text, answer.subject, profile)


def load_lessons(db: Database, imported: Index, pending: Pending, *, reads_notices: bool) -> Lessons:
    with db.read() as session:
        profile = load_profile(session)
        answers = [each for each in _approved_rows(session) if not is_outdated(each, profile)]
        written = {str(each.subject): each for each in prepared_answers(session) if not each.review}
        withheld = withheld_subjects(session)
        posted = session.scalars(select(Notice).where(Notice.expires_at > now()).order_by(Notice.id.desc())).all()
        corrections = session.scalars(select(Correction)).all()
    if pending.answer:
        answers = [*(each for each in answers if each.id not in {pending.answer.id, *pending.retires}), pending.answer]
    if pending.correction:
        corrections = [*corrections, pending.correction]

    wording = {correction.passage: correction.text for correction in corrections}
    corrected = {
        source: reworded(source, wording[source.key]) if wording[source.key] else None
        for product in dict.fromkeys(correction.product for correction in corrections)
        for source in imported.passages(product)
        if source.key in wording
    }
    notices = {
        Source(SourceKind.NOTICE, chat.SHOP_NOTICE, "", each.text, product=each.product): NoticeReach.of(
            each, imported.encoders
        )
        for each in posted
    }
    saved = {answer.id: from_answer(answer) for answer in answers}
    approved = {
        (digest, answer.product): saved[answer.id]
        for answer in sorted(answers, key=lambda each: each.updated_at)
        if not answer.review  # A page on its subject has changed, so search must weigh the two.
        for digest in (*answer.wordings, digest_of(imported.speller.mend(answer.question)))
    }
    everyday = {answer.subject: replace(saved[answer.id], by_rule=True) for answer in answers if answer.subject}
    stopped = {notice: _stopped_by(notice, imported.encoders) for notice in notices if reads_notices}
    if closed := frozenset().union(*(areas for notice, areas in stopped.items() if not notice.product)):
        rows = (line for line in imported.passages(None) if line.cells)
        corrected |= {row: None for row in rows if _is_only_about(row, closed)}
    sources = [*saved.values(), *filter(None, corrected.values()), *notices]
    index = Index(db, [], sources, imported.encoders)
    return Lessons(index, corrected, notices, approved, everyday, written, withheld - everyday.keys(), stopped)


def _is_only_about(row: Source, areas: frozenset[str]) -> bool:
    named = places.areas_in(row.quote) - {places.WORLD}
    return bool(named) and named <= areas


def _stopped_by(notice: Source, encoders: Encoders) -> frozenset[str]:
    if not (named := places.names_in(notice.quote)):
        return frozenset()
    judged = encoders.judge().remembered([(STILL_SHIPS.format(place=name), notice.quote) for name in named])
    stopped = (name for name, (answers, yes) in zip(named, judged, strict=True) if answers > 0 and yes < STOPPED_BELOW)
    return frozenset(area for name in stopped for area in named[name]) - {places.WORLD}


def digest_of(question: str) -> str:
    """A shopper's wording is kept only like this, so that nothing personal outlives their conversation."""
    return digest(" ".join(words(question)))
