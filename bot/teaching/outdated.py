"""The lines that an import takes away, of those that shoppers have been told."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.teaching import citations, repricing
from bot.teaching.citations import Cited
from models.knowledge import Generation, Passage
from models.recalls import Recall

REWORDED = 70
"""From 0 to 100, how like a removed line a new one must be to count as its correction."""


@dataclass(frozen=True)
class Outdated:
    added: set[Cited]
    repriced: dict[Cited, str]
    told: set[Cited] = field(default_factory=set)
    """Removed lines that a shopper was told."""
    suggested: set[Cited] = field(default_factory=set)
    """Removed lines that a recall offers as its correction."""

    def successor_of(self, old: Cited) -> str:
        beside = [line.quote for line in self.added if line.title == old.title]
        nearest = process.extractOne(old.quote, beside, scorer=fuzz.ratio, score_cutoff=REWORDED)
        return nearest[0] if nearest else ""


def find(db: Database, documents: Sequence[str], staged: Sequence[int] = ()) -> Outdated:
    """If these documents gave way to the staged generations. A product that is no longer sold misled nobody."""
    replaced = Generation.live & Generation.document.in_(documents)
    with db.read() as session:
        before, after = _lines(session, replaced), _lines(session, Generation.id.in_(staged))
        titles = {line.title for line in after}
        gone = {line for line, is_a_page in before.items() if line not in after and (is_a_page or line.title in titles)}
        added = after.keys() - before.keys()
        repriced = repricing.find(session, replaced, Generation.id.in_(staged))
        repriced = {line: quote for line, quote in repriced.items() if line not in before}
        if not gone:
            return Outdated(added, repriced)
        gone -= _lines(session, Generation.live & ~replaced).keys()  # It may stand in another file too.
        were_told = {line for telling in citations.sent_replies(session) for line in telling.lines & gone}
        corrections = set(session.scalars(select(Recall.replacement)))
    return Outdated(added, repriced, were_told, {line for line in gone if line.quote in corrections})


def _lines(session: Session, generations: ColumnElement[bool]) -> dict[Cited, bool]:
    """Each with whether it is a page's."""
    rows = session.execute(select(Passage.title, Passage.text, Passage.product).join(Generation).where(generations))
    return {Cited(title, text): product is None for title, text, product in rows}
