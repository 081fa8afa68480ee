"""The limits on what the models may cost in a day, in US dollars, in all processes together."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Row, delete, func, select, text, update
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.core.profile import load_profile
from bot.core.settings import Settings
from bot.jobs import outbox
from bot.llm.meter import OverALimit
from models.base import now
from models.handoffs import JobKind
from models.settings import Spending

MODEL, FALLBACK = "model", "fallback"
NEAR, PLACES = 0.8, 9
ADDING = text(
    "INSERT INTO spending (day, payer, dollars, warning) VALUES (:day, :payer, :dollars, '') "
    "ON CONFLICT (day, payer) DO UPDATE SET dollars = spending.dollars + excluded.dollars "
    "RETURNING payer, dollars, warning"
)
"""SQLAlchemy would compile its own upsert anew for each call."""


@dataclass(frozen=True)
class Purse:
    """A call is counted before it is made, so that many at once cannot pass a limit together."""

    db: Database
    settings: Settings
    account: str = MODEL
    visitor: str | None = None

    def reserve(self, dollars: float) -> None:
        with self.db.write() as session:
            for payer, spent, _ in self._add(session, dollars):
                if round(spent - dollars, PLACES) >= self._limit(payer):
                    raise OverALimit(f"{self._name(payer)} is reached")

    def settle(self, reserved: float, cost: float) -> None:
        with self.db.write() as session:
            for payer, spent, warning in self._add(session, cost - reserved):
                if not warning and cost and round(spent, PLACES) >= NEAR * self._limit(payer):
                    warning = f"{self._name(payer)} is {NEAR:.0%} spent. {self._consequence(payer)}"
                    session.execute(update(Spending).filter_by(day=self._day, payer=payer).values(warning=warning))
                    _warn(session, warning)

    def _add(self, session: Session, dollars: float) -> list[Row[str, float, str]]:
        """The account's row comes last, since every turn on every server waits for it until this commits."""
        payers = filter(None, (self.visitor, self.account))
        rows = [session.execute(ADDING, {"day": self._day, "payer": each, "dollars": dollars}).one() for each in payers]
        return rows[::-1]

    @cached_property
    def _day(self) -> str:
        with self.db.read() as session:
            return _day(session)

    def _limit(self, payer: str) -> float:
        return self.settings.daily_cap * (self.settings.visitor_share if payer == self.visitor else 1)

    def _name(self, payer: str) -> str:
        whose = {MODEL: "Today's cap", FALLBACK: "The fallback's cap"}.get(payer, "One visitor's share")
        return f"{whose} of ${self._limit(payer):,.2f}"

    def _consequence(self, payer: str) -> str:
        if payer == self.visitor:
            return "Past it, only that visitor goes without the model. CANDOR_VISITOR_SHARE sets it."
        return "Past it, that model is not called until tomorrow. CANDOR_DAILY_CAP sets it."


def today(session: Session, *accounts: str) -> float:
    own = (Spending.day == _day(session), Spending.payer.in_(accounts or (MODEL, FALLBACK)))
    return round(session.scalar(select(func.sum(Spending.dollars)).where(*own)) or 0.0, PLACES)


def warnings(session: Session) -> list[str]:
    given = select(Spending.warning).where(Spending.day == _day(session), Spending.warning != "")
    return list(session.scalars(given.distinct()))


def forget_earlier_days(session: Session) -> None:
    session.execute(delete(Spending).where(Spending.day < _day(session)))


def _warn(session: Session, warning: str) -> None:
    outbox.add(session, JobKind.ANNOUNCE, None, text=warning)
    if manager := load_profile(session).manager_email:
        outbox.add(session, JobKind.MAIL, None, to=manager, subject="Candor: spending is near a limit", text=warning)


def _day(session: Session) -> str:
    return now().astimezone(load_profile(session).hours.zone).date().isoformat()
