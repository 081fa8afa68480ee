"""What the conversations that began in a period asked about: by everyday question, tag and product."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from bot.core.everyday import EVERYDAY
from bot.reports.periods import Period
from models.conversations import Conversation
from models.knowledge import Generation, Product
from models.tags import Tagging

HEADINGS = {"topic": "By everyday question", "tag": "By tag", "product": "By product"}
Counts = dict[str, dict[str, int]]
"""For each heading's key, the conversations that have each value, the commonest first."""


@dataclass(frozen=True)
class Compared:
    value: str
    name: str
    now: int
    before: int


def counts(session: Session, period: Period) -> Counts:
    began = (period.holds(Conversation.created_at), Conversation.outcome.is_not(None))

    def by(column: InstrumentedAttribute[str] | InstrumentedAttribute[str | None]) -> dict[str, int]:
        counted = select(column, func.count()).select_from(Conversation).where(*began, column != "").group_by(column)
        counted = counted.join(Tagging) if column is Tagging.name else counted
        return {str(value): count for value, count in session.execute(counted.order_by(func.count().desc(), column))}

    return {"topic": by(Conversation.topic), "tag": by(Tagging.name), "product": by(Conversation.product)}


def compared(session: Session, now: Counts, before: Counts, most: int) -> dict[str, list[Compared]]:
    """What has fallen to nothing is listed too."""
    rows = {}
    for kind in HEADINGS:
        own, earlier = now[kind], before[kind]
        values = [value for value, _ in (Counter(own) | Counter(earlier)).most_common(most)]
        names = _names(session, kind, values)
        rows[kind] = [Compared(each, names.get(each, each), own.get(each, 0), earlier.get(each, 0)) for each in values]
    return rows


def _names(session: Session, kind: str, values: Collection[str]) -> dict[str, str]:
    if kind == "product":
        live = select(Product.handle, Product.title).join(Generation).where(Generation.live)
        return dict(session.execute(live.where(Product.handle.in_(values))).all())
    return {subject: each.question for subject, each in EVERYDAY.items()} if kind == "topic" else {}
