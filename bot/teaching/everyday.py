"""A manager's decision on an everyday question. What they approve is a saved answer like any other."""

from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.core.everyday import EVERYDAY
from bot.core.profile import PROFILE_LOCK, change_profile, load_profile
from bot.knowledge import from_settings, terms
from bot.knowledge.lessons import approved_answers
from bot.knowledge.sources import Source, SourceKind, as_stored
from bot.locales.everyday import SETTINGS
from bot.teaching import editing
from models.lessons import AnswerStatus, SavedAnswer
from models.people import Agent
from models.recalls import Recall


@dataclass(frozen=True)
class Approved:
    subject: str
    text: str
    sources: tuple[Source, ...]
    """The lines that the manager was shown beside it."""
    figure: str = ""
    """For the return window and the fees, what requests are to use."""
    retires: frozenset[int] = frozenset()
    """The ids of the other answers to the question."""


@dataclass(frozen=True)
class Withheld:
    """The question goes to the team."""

    subject: str
    retires: frozenset[int] = frozenset()


def decide(session: Session, verdict: Approved | Withheld, agent: Agent | None) -> Recall | None:
    """The recall is of an earlier answer's words, if a shopper was told them."""
    take_lock(session, PROFILE_LOCK)  # A second press finds what the first saved.
    return _approve(session, verdict, agent) if isinstance(verdict, Approved) else _withhold(session, verdict, agent)


def _withhold(session: Session, verdict: Withheld, agent: Agent | None) -> Recall | None:
    _stop_withholding(session, verdict.subject)
    question, author_id = EVERYDAY[verdict.subject].question, agent and agent.id
    silence = SavedAnswer(question=question, text="", subject=verdict.subject, author_id=author_id)
    silence.status = AnswerStatus.WITHHELD
    session.add(silence)
    session.flush()
    return editing.supersede(session, silence, verdict.retires)


def _stop_withholding(session: Session, subject: str) -> None:
    session.execute(delete(SavedAnswer).filter_by(subject=subject, status=AnswerStatus.WITHHELD))


def _approve(session: Session, verdict: Approved, agent: Agent | None) -> Recall | None:
    if verdict.figure:
        change_profile(session, agent, **{terms.SETTING_OF[verdict.subject]: verdict.figure})
    own = (each for each in approved_answers(session) if each.subject == verdict.subject)
    answer = next(own, SavedAnswer(author_id=agent and agent.id, sources=[]))
    recall = editing.publish(session, answer, EVERYDAY[verdict.subject].question, verdict.text, "")
    answer.sources = [as_stored(line) for line in verdict.sources if line.kind is SourceKind.PAGE]
    tie(session, answer, verdict.subject)
    return editing.supersede(session, answer, verdict.retires) or recall


def tie(session: Session, answer: SavedAnswer, subject: str | None) -> None:
    """Make it the answer to an everyday question, or to none. It must not differ from what requests use."""
    profile = load_profile(session)
    if subject and terms.contradicts(answer.text, subject, profile):
        setting = terms.STATED_IN[subject]
        (question,) = (EVERYDAY[each].question for each, own in terms.SETTING_OF.items() if own == setting)
        figure = f"{Decimal(getattr(profile, setting)).normalize():f}"
        where = f"Make them the same, under the everyday question “{question}”"
        raise CandorError(f"The figure for requests is {figure}, and this answer gives another. {where}")
    if subject:
        _stop_withholding(session, subject)
    answer.subject, answer.sources = subject, [line for line in answer.sources or [] if line["title"] != SETTINGS]
    if subject in from_settings.LEADING and (now := from_settings.sentence(subject, profile)):
        answer.sources = [*answer.sources, as_stored(Source(SourceKind.FIELD, SETTINGS, "", now))]
