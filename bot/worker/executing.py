"""Carry out an approved request, once.

A request is marked as running before it is sent. So whoever finds one running, after a crash or a lost answer, looks
in the store first, and sends it again only if the store is sure to notice the repeat. Otherwise a person decides.
"""

import logging
from datetime import datetime, timedelta

from actions.changes import changing
from actions.stores import OutcomeUnknown, Result, StoreDown, StoreOrder, StoreRefused
from actions.stores.shopify import Shopify
from bot.approvals import lifecycle, request_text, rule_checks
from bot.core.database import Database
from bot.jobs.outbox import DeliveryError
from bot.turn.action_runner import Actions
from bot.turn.backoffice import BackOffice
from bot.worker.own_actions import run_approved
from models.approvals import Approval, Kind, Stage
from models.base import now

log = logging.getLogger(__name__)

PATIENCE = {Stage.RUNNING: timedelta(minutes=2), Stage.ACCEPTED: timedelta(minutes=15)}
"""How long a store may show no sign of a change."""
LONGEST_OUTAGE = timedelta(minutes=15)
LONGEST_PAYMENT = timedelta(days=5)
"""Shopify Payments takes up to two business days, and a weekend and a holiday may fall between them."""
SLOW_LOOK = timedelta(minutes=15)
"""How often a payment is looked at, once it has been pending for that long."""
REPEAT_WITHIN = timedelta(hours=1)
"""Shopify forgets a key after a day."""
STAGES = {Result.DONE: Stage.DONE, Result.UNDER_WAY: Stage.ACCEPTED}


class NotYet(DeliveryError):
    """The store is well, and has not finished."""


class Executor:
    def __init__(self, db: Database, office: BackOffice) -> None:
        self._db, self._store = db, office.store
        self._actions, self._own_actions = Actions(changing(office.store)), office.own_actions

    def execute(self, approval_id: int) -> None:
        with self._db.read() as session:
            approval = session.get_one(Approval, approval_id)
        try:
            if approval.stage is Stage.APPROVED:
                self._start(approval)
            elif approval.stage in PATIENCE:
                self._follow(approval)
        except (StoreDown, OutcomeUnknown) as failure:
            self._give_up_if_late(approval, failure)
            raise DeliveryError(str(failure)) from failure

    def _give_up_if_late(self, approval: Approval, failure: Exception) -> None:
        with self._db.read() as session:
            approval = session.get_one(Approval, approval.id)
        decided = max(datetime.fromisoformat(step["at"]) for step in approval.history if step["by"])
        longest = LONGEST_PAYMENT if approval.stage is Stage.ACCEPTED and approval.amount else LONGEST_OUTAGE
        if approval.stage is Stage.APPROVED and now() - decided > LONGEST_OUTAGE:
            self._move(approval, Stage.PENDING, f"Nothing was sent. {failure}")
        elif approval.stage in PATIENCE and now() - (approval.started_at or decided) > longest:
            self._move(approval, Stage.UNKNOWN, str(failure))

    def _start(self, approval: Approval) -> None:
        order = self._order(approval)
        # A person who asks for another try may have looked too early.
        if approval.started_at and order and approval.kind is not Kind.CUSTOM and self._settle(approval, order):
            return
        with self._db.write() as session:
            if not (held := lifecycle.locked(session, approval.id, [Stage.APPROVED])):
                return
            conversation, approval = held
            if approval.later_words:
                lifecycle.advance(session, conversation, approval, Stage.PENDING, note="Stopped before it was sent")
                return
            if approval.order_id and not order:
                lifecycle.advance(session, conversation, approval, Stage.FAILED, note="It no longer has this order")
                return
            if order and (objection := rule_checks.objection(session, approval, order)):
                rule_checks.record(session, approval, order)
                lifecycle.advance(session, conversation, approval, Stage.PENDING, note=f"Stopped. {objection}")
                return
            approval.started_at = now()
            lifecycle.advance(session, conversation, approval, Stage.RUNNING)
        if order is None or approval.kind is Kind.CUSTOM:
            run_approved(self._db, self._own_actions, approval, order)
            return
        try:
            self._send(approval, order)
        except StoreDown:
            self._move(approval, Stage.APPROVED)
            raise
        except StoreRefused as refusal:
            self._move(approval, Stage.FAILED, str(refusal))

    def _follow(self, approval: Approval) -> None:
        order = None if approval.kind is Kind.CUSTOM else self._order(approval)
        if order is None:
            self._move(approval, Stage.UNKNOWN, "It was interrupted")
            return
        if self._settle(approval, order):
            return
        age = now() - (approval.started_at or now())
        if approval.stage is Stage.RUNNING and age < REPEAT_WITHIN and self._may_repeat(approval, order):
            try:
                self._send(approval, order)
                return
            except StoreRefused as refusal:  # Perhaps only because the first is still in progress.
                log.warning("A repeat of request %s was refused: %s", approval.id, refusal)
        if age < PATIENCE[approval.stage]:
            raise NotYet("The store shows no sign of it yet")
        self._move(approval, Stage.UNKNOWN, "It was sent, and the store shows no sign of it")

    def _settle(self, approval: Approval, order: StoreOrder) -> bool:
        """Whether the store knows what became of it."""
        try:
            result = self._store.look_up(rule_checks.as_change(approval, order))
        except StoreRefused as refusal:
            self._move(approval, Stage.FAILED, str(refusal))
            return True
        if result:
            self._record(approval, result)
        return result is not None

    def _may_repeat(self, approval: Approval, order: StoreOrder) -> bool:
        with self._db.read() as session:
            objection = rule_checks.objection(session, approval, order)
        return not (objection or approval.later_words) and self._store.may_repeat(
            rule_checks.as_change(approval, order)
        )

    def _send(self, approval: Approval, order: StoreOrder) -> None:
        outcome = self._actions.run(approval.action, change=rule_checks.as_change(approval, order))
        self._record(approval, outcome.slots["result"])

    def _record(self, approval: Approval, result: Result) -> None:
        age = now() - (approval.started_at or now())
        if result is Result.UNDER_WAY and age > LONGEST_PAYMENT:
            self._move(approval, Stage.UNKNOWN, f"The payment has been pending for {LONGEST_PAYMENT.days} days")
            return
        self._move(approval, STAGES.get(result, Stage.BY_HAND), self._left_to_do(approval, result))
        if result is Result.UNDER_WAY:
            raise NotYet("The store is working on it", retry_after=SLOW_LOOK.seconds if age > SLOW_LOOK else None)

    def _left_to_do(self, approval: Approval, result: Result) -> str:
        if result is Result.UNSETTLED:
            return request_text.TO_SETTLE
        if result is not Result.BY_HAND or not self._store.is_live:
            return ""
        if approval.kind is Kind.EXCHANGE and approval.has_new_items and isinstance(self._store, Shopify):
            return request_text.TO_PROCESS
        return request_text.TO_DO.get(approval.kind, "")

    def _order(self, approval: Approval) -> StoreOrder | None:
        order = self._store.find_order(approval.order_name.lstrip("#")) if approval.order_name else None
        return order if order and order.id == approval.order_id else None

    def _move(self, approval: Approval, stage: Stage, note: str = "") -> None:
        """Unless somebody else has moved it since it was read. A store's yes is recorded even then."""
        stages = [approval.stage, *([Stage.UNKNOWN, Stage.ACCEPTED] if stage is Stage.DONE else [])]
        with self._db.write() as session:
            held = lifecycle.locked(session, approval.id, stages)
            if held and held[1].stage is not stage and (stage is Stage.DONE or held[1].version == approval.version):
                lifecycle.advance(session, *held, stage, note=note)
