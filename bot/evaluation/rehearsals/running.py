"""Ask a rehearsal's questions, one at a time. Each is claimed in the database, so a kill loses none."""

import logging
from datetime import timedelta

from sqlalchemy import exists, select, update
from sqlalchemy.orm import Session

from bot.core.clock import has_come
from bot.core.errors import CandorError
from bot.core.loop import Loop
from bot.evaluation import audition
from bot.evaluation.rehearsals import kept_tests, planning, questions
from bot.evaluation.rehearsals.changes import STORED, NoChange
from bot.evaluation.rehearsals.results import Comparison, Played
from bot.evaluation.trials import Asked, Trial
from bot.jobs import spending
from bot.llm.meter import Meter, metering
from bot.turn.shop import Shop
from models.base import now
from models.conversations import Turn
from models.rehearsals import KeptTest, Rehearsal, RehearsalStatus, Take

log = logging.getLogger(__name__)

EVERY = 1.0
LEASE = timedelta(minutes=2)


class Rehearser:
    def __init__(self, shop: Shop) -> None:
        self._shop, self._db = shop, shop.db
        self._stage: tuple[tuple[object, ...], Shop | None, Shop] | None = None
        self.loop = Loop("rehearsal", self.take_next, EVERY)

    def take_next(self) -> None:
        with self._db.read() as session:
            rehearsal = session.scalar(
                select(Rehearsal).filter_by(status=RehearsalStatus.RUNNING).order_by(Rehearsal.id)
            )
        if not rehearsal:
            self._stage = None
            return
        with self._db.write() as session:
            take = _claim(session, rehearsal)
            asked = take and _asked(session, take)
        if take and asked:
            self._play(rehearsal, take, asked)
            self.loop.wake()

    def _play(self, rehearsal: Rehearsal, take: Take, asked: Asked) -> None:
        result, error = None, ""
        with metering(spending.Purse(self._db, self._shop.settings)) as meter:
            try:
                result = self._result(rehearsal, asked, meter).model_dump(mode="json")
            except CandorError as refusal:
                error = str(refusal)
            except Exception as crash:
                log.exception("Rehearsal %s crashed", rehearsal.id)
                error = f"It failed with {type(crash).__name__}. The server's log says more."
        with self._db.write() as session:
            session.execute(update(Take).filter_by(id=take.id).values(result=result, claimed_until=now()))
            if stored := session.get(Rehearsal, rehearsal.id, with_for_update={"of": Rehearsal}):
                stored.cost += sum(meter.charges)
                if error:
                    planning.stop(stored, error)

    def _result(self, rehearsal: Rehearsal, asked: Asked, meter: Meter) -> Comparison:
        as_it_is, staged = self._shops(rehearsal)
        before = self._played(rehearsal, as_it_is, asked, meter) if as_it_is else None
        after = self._played(rehearsal, staged, asked, meter)
        return Comparison(message=asked.message, before=before, after=after, is_answerable=bool(asked.evidence))

    def _played(self, rehearsal: Rehearsal, shop: Shop, asked: Asked, meter: Meter) -> Played:
        if held := audition.hold_if_due(shop):
            with self._db.write() as session:
                session.execute(update(Rehearsal).filter_by(id=rehearsal.id).values(cost=Rehearsal.cost + held.cost))
        trial = Trial(asked, asked.reply_from(shop), {})
        if meter.refusal:
            raise CandorError(f"{meter.refusal}.")
        if meter.outage:
            raise CandorError(f"{shop.model.name} failed with {meter.outage}. Check its name, and that its key is set.")
        return Played.of(trial, {name: each.label for name, each in shop.house_rules().changes.items()})

    def _shops(self, rehearsal: Rehearsal) -> tuple[Shop | None, Shop]:
        """As it is, and as it would be."""
        key = (rehearsal.id, rehearsal.created_at)
        if not self._stage or self._stage[0] != key:
            change = STORED.validate_python(rehearsal.change)
            as_it_is = None if isinstance(change, NoChange) else self._shop.rehearsing()
            self._stage = (key, as_it_is, change.staged(self._shop))
        return self._stage[1:]


def _claim(session: Session, rehearsal: Rehearsal) -> Take | None:
    """None once there is nothing for this server to do. If no other has anything either, the rehearsal is done."""
    undone = (Take.rehearsal_id == rehearsal.id, Take.result.is_(None))
    is_running = (Rehearsal.id == rehearsal.id, Rehearsal.status == RehearsalStatus.RUNNING)
    session.execute(update(Rehearsal).where(*is_running, ~exists().where(*undone)).values(status=RehearsalStatus.DONE))
    free = (*undone, has_come(Take.claimed_until, longest_wait=LEASE))
    first = session.scalar(select(Take.id).where(*free).order_by(Take.id).limit(1))
    return session.scalar(
        update(Take).where(Take.id == first, *free).values(claimed_until=now() + LEASE).returning(Take)
    )


def _asked(session: Session, take: Take) -> Asked:
    if take.test_id:
        return kept_tests.as_asked(session.get_one(KeptTest, take.test_id))
    return questions.asked_in(session, session.get_one(Turn, take.turn_id))
