"""The limits on what the models may cost in a day, in US dollars, in all processes together."""

from dataclasses import dataclass

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.core.database import Database, take_lock
from bot.core.profile import load_profile
from bot.core.settings import Settings
from bot.jobs import outbox
from bot.llm.meter import OverALimit
from models.base import now
from models.handoffs import JobKind
from models.settings import Spending

SPENDING_LOCK = 0x59E0
MODEL, FALLBACK = "model", "fallback"
NEAR = 0.8


@dataclass(frozen=True)
class Purse:
    """A call is counted before it is made, so that many at once cannot pass a limit together."""

    db: Database
    settings: Settings
    account: str = MODEL
    visitor: str | None = None

    def reserve(self, dollars: float) -> None:
        with self.db.write() as session:
            rows = self._rows(session)
            for row in rows:
                if row.dollars >= self._limit(row):
                    raise OverALimit(f"{self._name(row)} is reached")
            for row in rows:
                row.dollars += dollars

    def settle(self, reserved: float, cost: float) -> None:
        with self.db.write() as session:
            for row in self._rows(session):
                row.dollars = max(round(row.dollars - reserved + cost, 9), 0)
                if not row.warning and cost and row.dollars >= NEAR * self._limit(row):
                    row.warning = f"{self._name(row)} is {NEAR:.0%} spent. {self._consequence(row)}"
                    _warn(session, row.warning)

    def _rows(self, session: Session) -> list[Spending]:
        take_lock(session, SPENDING_LOCK)
        return [_row(session, payer) for payer in filter(None, (self.account, self.visitor))]

    def _limit(self, row: Spending) -> float:
        return self.settings.daily_cap * (self.settings.visitor_share if row.payer == self.visitor else 1)

    def _name(self, row: Spending) -> str:
        whose = {MODEL: "Today's cap", FALLBACK: "The fallback's cap"}.get(row.payer, "One visitor's share")
        return f"{whose} of ${self._limit(row):,.2f}"

    def _consequence(self, row: Spending) -> str:
        if row.payer == self.visitor:
            return "Past it, only that visitor goes without the model. CANDOR_VISITOR_SHARE sets it."
        return "Past it, that model is not called until tomorrow. CANDOR_DAILY_CAP sets it."


def today(session: Session, *accounts: str) -> float:
    own = (Spending.day == _day(session), Spending.payer.in_(accounts or (MODEL, FALLBACK)))
    return float(session.scalar(select(func.sum(Spending.dollars)).where(*own)) or 0)


def warnings(session: Session) -> list[str]:
    given = select(Spending.warning).where(Spending.day == _day(session), Spending.warning != "")
    return list(session.scalars(given.distinct()))


def _row(session: Session, payer: str) -> Spending:
    day = _day(session)
    if not (row := session.get(Spending, (day, payer))):
        session.execute(delete(Spending).where(Spending.day != day))
        session.add(row := Spending(day=day, payer=payer, dollars=0, warning=""))
    return row


def _warn(session: Session, text: str) -> None:
    outbox.add(session, JobKind.ANNOUNCE, None, text=text)
    if manager := load_profile(session).manager_email:
        outbox.add(session, JobKind.MAIL, None, to=manager, subject="Candor: spending is near a limit", text=text)


def _day(session: Session) -> str:
    return now().astimezone(load_profile(session).hours.zone).date().isoformat()
