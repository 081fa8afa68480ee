"""The everyday questions as a manager goes through them, each with the answer that is on offer."""

from dataclasses import dataclass
from enum import StrEnum

from bot.answers import prepared
from bot.answers.prepared import Prepared
from bot.core.errors import CandorError
from bot.core.everyday import EVERYDAY, EverydayQuestion
from bot.core.snapshot import snapshot
from bot.knowledge import terms
from bot.knowledge.lessons import approved_answers, is_outdated
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, from_stored
from bot.knowledge.vectors import digest
from bot.teaching import duplicates
from bot.teaching.everyday import Approved, Withheld
from models.lessons import SavedAnswer


class Readiness(StrEnum):
    APPROVED = "Approved"
    CHANGED = "Source changed"
    FOUND = "To check"
    DISPUTED = "Pages disagree"
    SILENT = "Nothing found"
    WITHHELD = "Left to the team"


@dataclass(frozen=True)
class Offer:
    everyday: EverydayQuestion
    state: Readiness
    text: str
    sources: tuple[Source, ...] = ()
    rival: Source | None = None
    saved: SavedAnswer | None = None
    """The answer that a manager has approved, whether or not it still holds."""
    figure: str = ""

    @property
    def has_a_figure(self) -> bool:
        return self.everyday.subject in terms.SETTING_OF

    @property
    def is_decided(self) -> bool:
        return self.state in (Readiness.APPROVED, Readiness.WITHHELD)

    @property
    def version(self) -> str:
        """A decision counts only for what the manager saw."""
        return version_of(self.text) + version_of(" ".join(line.quote for line in self.sources))


def version_of(text: str) -> str:
    """The letter stops a spreadsheet from reading it as a number."""
    return "v" + digest(" ".join(text.split()))[:6]


def entries(knowledge: Knowledge) -> list[Offer]:
    saved = _saved(knowledge)
    with snapshot():
        return [_entry(subject, saved.get(subject), knowledge) for subject in EVERYDAY]


def entry_for(subject: str, knowledge: Knowledge) -> Offer:
    return _entry(subject, _saved(knowledge).get(subject), knowledge)


def verdict_on(entry: Offer, text: str, figure: str, version: str, knowledge: Knowledge) -> Approved:
    subject = entry.everyday.subject
    if version != entry.version and text.split() != entry.text.split():
        raise CandorError("Its answer or its source has changed since you saw it. Read it again.")
    return Approved(subject, text, entry.sources, figure if entry.has_a_figure else "", _answers_to(entry, knowledge))


def withholding(entry: Offer, knowledge: Knowledge) -> Withheld:
    return Withheld(entry.everyday.subject, _answers_to(entry, knowledge))


def _answers_to(entry: Offer, knowledge: Knowledge) -> frozenset[int]:
    _, ids = duplicates.of(entry.everyday.question, None, knowledge)
    return frozenset(ids)


def _saved(knowledge: Knowledge) -> dict[str | None, SavedAnswer]:
    """An answer that was saved before it could have a subject is offered for it."""
    with knowledge.db.read() as session:
        general = [each for each in approved_answers(session) if not each.product]
    general = duplicates.worth_reading(general, [each.question for each in EVERYDAY.values()], knowledge)
    in_order = sorted(general, key=lambda each: (bool(each.subject), each.updated_at))
    return {each.subject or duplicates.subject_of(each.question, knowledge.encoders): each for each in in_order}


def _entry(subject: str, saved: SavedAnswer | None, knowledge: Knowledge) -> Offer:
    everyday, profile = EVERYDAY[subject], knowledge.profile()
    if saved and not (saved.review or is_outdated(saved, profile)):
        state = Readiness.APPROVED if saved.subject else Readiness.FOUND
        text, sources, rival = saved.text, tuple(map(from_stored, saved.sources)), None
    elif subject in knowledge.lessons().withheld:
        state, text, sources, rival = Readiness.WITHHELD, "", (), None
    else:
        found = prepared.unapproved(subject, knowledge)
        state = Readiness.CHANGED if saved else _state_of(found)
        text, sources, rival = (found.text, found.sources, found.rival) if found else ("", (), None)
    figure = None
    if subject in terms.SETTING_OF:
        figure = getattr(profile, terms.SETTING_OF[subject])
        figure = terms.suggested(text, subject) if figure is None else figure
    return Offer(everyday, state, text, sources, rival, saved, _written(figure))


def _state_of(found: Prepared | None) -> Readiness:
    if not found:
        return Readiness.SILENT
    return Readiness.DISPUTED if found.rival else Readiness.FOUND


def _written(figure: object) -> str:
    return "" if figure is None else str(figure)
