"""Saved answers, notices and corrections, as sources. They have an index of their own, which is quick to rebuild."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.core import revisions
from bot.core.database import Database
from bot.core.revisions import Counted
from bot.core.text import words
from bot.knowledge import places
from bot.knowledge.index import Index
from bot.knowledge.sources import Source, SourceKind, from_answer, reworded
from bot.knowledge.vectors import digest
from bot.locales import chat
from bot.runtime import Encoders
from models.base import now
from models.lessons import AnswerStatus, Correction, Notice, SavedAnswer


@dataclass(frozen=True)
class Lessons:
    index: Index
    overruled: dict[Source, Source | None]
    """Imported passages that a manager has reworded, each with its new wording, or hidden."""
    notices: dict[Source, list[str]]
    """Each notice in force, with its topics."""
    approved: dict[tuple[str, str | None], Source]
    """The saved answers, by the digest of each wording that they were approved for, and by their product."""
    stopped: dict[Source, frozenset[str]]
    """Each notice, with the areas to which it says that the shop is not shipping."""


@dataclass(frozen=True)
class Pending:
    """What is being rehearsed. It is read as if it were stored, and never is."""

    answer: SavedAnswer | None = None
    correction: Correction | None = None


NOTHING_PENDING = Pending()
IS_STOPPED = "{notice}\nBased on this notice, has the shop stopped shipping to {place}? Answer yes or no."
STOPPED_FROM = 0.5
"""In log-odds of the large model's yes. A rate for a place that is closed misleads more than a notice alone does."""


def lessons_version(session: Session) -> Hashable:
    """A notice also ends by itself, with nothing written."""
    in_force = session.scalar(select(func.count()).where(Notice.expires_at > now()))
    return revisions.current(session, Counted.LESSONS), in_force


def approved_answers(session: Session) -> Sequence[SavedAnswer]:
    return session.scalars(select(SavedAnswer).where(SavedAnswer.status == AnswerStatus.APPROVED)).all()


def load_lessons(db: Database, imported: Index, pending: Pending, *, reads_notices: bool) -> Lessons:
    with db.read() as session:
        answers = approved_answers(session)
        posted = session.scalars(select(Notice).where(Notice.expires_at > now()).order_by(Notice.id.desc())).all()
        corrections = session.scalars(select(Correction)).all()
    if pending.answer:
        answers = [*(each for each in answers if each.id != pending.answer.id), pending.answer]
    if pending.correction:
        corrections = [*corrections, pending.correction]

    wording = {correction.passage: correction.text for correction in corrections}
    corrected = {
        source: reworded(source, wording[source.key]) if wording[source.key] else None
        for product in dict.fromkeys(correction.product for correction in corrections)
        for source in imported.passages(product)
        if source.key in wording
    }
    notices = {Source(SourceKind.NOTICE, chat.SHOP_NOTICE, "", n.text, product=n.product): n.topics for n in posted}
    saved = {answer: from_answer(answer) for answer in answers}
    approved = {
        (digest, answer.product): saved[answer]
        for answer in sorted(answers, key=lambda each: each.updated_at)
        if not answer.review  # A page on its subject has changed, so search must weigh the two.
        for digest in (*answer.wordings, digest_of(imported.speller.mend(answer.question)))
    }
    stopped = {notice: _stopped_by(notice, imported.encoders) for notice in notices if reads_notices}
    if closed := frozenset().union(*(areas for notice, areas in stopped.items() if not notice.product)):
        rows = (line for line in imported.passages(None) if line.cells)
        corrected |= {row: None for row in rows if _is_only_about(row, closed)}
    sources = [*saved.values(), *filter(None, corrected.values()), *notices]
    return Lessons(Index(db, [], sources, imported.encoders), corrected, notices, approved, stopped)


def _is_only_about(row: Source, areas: frozenset[str]) -> bool:
    named = places.areas_in(row.quote) - {places.WORLD}
    return bool(named) and named <= areas


def _stopped_by(notice: Source, encoders: Encoders) -> frozenset[str]:
    if not (named := places.names_in(notice.quote)):
        return frozenset()
    leanings = encoders.large_model().leanings(
        [IS_STOPPED.format(notice=notice.quote, place=name.title()) for name in named]
    )
    stopped = (name for name, (yes, no, *_) in zip(named, leanings, strict=True) if yes - no >= STOPPED_FROM)
    return frozenset(area for name in stopped for area in named[name]) - {places.WORLD}


def digest_of(question: str) -> str:
    """A shopper's wording is kept only like this, so that nothing personal outlives their conversation."""
    return digest(" ".join(words(question)))
