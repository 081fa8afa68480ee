"""The lines that an import takes away, of those that shoppers have been told."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.knowledge import told
from bot.knowledge.told import Cited
from models.knowledge import Generation, Passage


@dataclass(frozen=True)
class Outdated:
    removed: set[Cited] = field(default_factory=set)
    added: set[Cited] = field(default_factory=set)


def find(db: Database, documents: Sequence[str], staged: Sequence[int] = ()) -> Outdated:
    """If these documents gave way to the staged generations. A product that is no longer sold misled nobody."""
    replaced = Generation.live & Generation.document.in_(documents)
    with db.read() as session:
        before, after = _lines(session, replaced), _lines(session, Generation.id.in_(staged))
        titles = {line.title for line in after}
        gone = {line for line, is_a_page in before.items() if line not in after and (is_a_page or line.title in titles)}
        if not gone:
            return Outdated()
        gone -= _lines(session, Generation.live & ~replaced).keys()  # It may stand in another file too.
        removed = {line for telling in told.tellings(session) for line in telling.lines & gone}
    return Outdated(removed, after.keys() - before.keys())


def _lines(session: Session, generations: ColumnElement[bool]) -> dict[Cited, bool]:
    """Each with whether it is a page's."""
    rows = session.execute(select(Passage.title, Passage.text, Passage.product).join(Generation).where(generations))
    return {Cited(title, text): product is None for title, text, product in rows}
