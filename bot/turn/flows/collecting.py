"""The legwork for a request: find the order, ask for the first detail that is missing, and have it all confirmed."""

from dataclasses import dataclass, field

from actions.identity import Identity, Proof, own_order, own_orders
from actions.stores import Address, StoreOrder
from bot.conversations.reasons import Reason
from bot.locales import orders
from bot.locales import requests as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.flows import codes, lookups, proposals
from bot.turn.flows.amendments import with_address
from bot.turn.flows.selection import Selection, select
from bot.turn.outcomes import Ask, Choice, Handoff, Outcome
from bot.turn.tasks import Collecting, Confirming, Request
from bot.understanding.commands import Confirm, Details, Edit, Item, Reject, SetDetails, Withdraw
from bot.understanding.situation import Slot
from models.approvals import Kind

MOST_BUTTONS = 8
YES, NO = Choice(words.YES_SEND, Confirm()), Choice(words.NO, Reject())
DROP_IT = Choice(words.DROP_IT, Withdraw())
EVERYTHING = Choice(words.EVERYTHING, SetDetails(items=(Item(edit=Edit.EVERYTHING),)))
THE_SAME = Choice(words.THE_SAME, SetDetails(wanted=words.THE_SAME.lower()))


@dataclass
class Collector:
    """It works from the request as it stands, and never from the step before, so a correction needs no special case."""

    request: Request
    dialogue: Dialogue
    given: Details = field(default_factory=Details)
    """What this message gave."""
    _note: str = ""

    def next_step(self, *, consented: Confirming | None = None) -> Outcome:
        """`consented` is the summary to which the shopper has just said yes."""
        found = self._find()
        if not isinstance(found, tuple):
            return found
        order, identity = found
        selection = self._selection(order)
        return self._missing(order, identity, selection) or self._conclude(order, identity, selection, consented)

    def what_to_change(self) -> Outcome:
        found = self._find()
        if not isinstance(found, tuple):
            return found
        self.dialogue.remember(task=Confirming(request=self.request, summary=""))
        if self.request.kind is Kind.ADDRESS:
            return Ask(Reason.REQUEST_DETAILS, words.WHAT_CHANGE, (DROP_IT,), form=self.request.address)
        return Ask(Reason.REQUEST_DETAILS, words.WHAT_CHANGE, (*_item_buttons(*found), DROP_IT))

    def give_up(self) -> Handoff:
        self.dialogue.stop_asking()
        return Handoff(Reason.REQUEST_UNFINISHED)

    def _find(self) -> tuple[StoreOrder, Identity] | Ask | Handoff:
        dialogue, number, email = self.dialogue, self.request.number, self.request.email
        proved, store = dialogue.identity, dialogue.shop.store
        if isinstance(dialogue.task, Collecting | Confirming):  # What was given is kept even if the store is down.
            dialogue.remember(task=dialogue.task.but(request=self.request))
        if not number and proved and (own := own_orders(store, proved)):
            if len(own) > 1:
                return self._ask(Slot.ORDER, orders.WHICH_ORDER, *map(lookups.order_button, own))
            return self._found(own[0], proved)
        if not number and dialogue.memory.wants_code:
            return self._ask(Slot.CODE, orders.WHAT_CODE) if email else self._ask(Slot.ORDER, orders.EMAIL_FOR_CODE)
        if not number or not (email or proved):
            return self._ask(Slot.ORDER, orders.what_is_missing(number, email))

        if refusal := lookups.refusal_to_try(number, email, dialogue):
            return self._about_the_order(refusal)
        if found := own_order(store, number.lstrip("#"), proved, Identity(email or "", Proof.MATCHED)):
            return self._found(*found)
        if not email:
            return self._ask(Slot.ORDER, orders.ORDER_EMAIL)
        return self._about_the_order(lookups.not_found(number, email, dialogue))

    def _about_the_order(self, outcome: Ask | Handoff) -> Ask | Handoff:
        if isinstance(outcome, Ask):
            self._await(Slot.ORDER)
        return outcome

    def _found(self, order: StoreOrder, identity: Identity) -> tuple[StoreOrder, Identity]:
        lookups.found(order, identity, self.dialogue)
        self.request = with_address(self.request.but(number=order.name), self.given, _country(order))
        return order, identity

    def _selection(self, order: StoreOrder) -> Selection:
        """An item that fits no line is said to be so, once, and then forgotten."""
        selection = select(self.request.picks, order.lines)
        if unmatched := selection.unmatched:
            picks = (tuple(item for item in items if item not in unmatched) for items in self.request.picks)
            self.request = self.request.but(picks=tuple(filter(None, picks)))
            if self.request.kind is not Kind.ADDRESS:
                self._note = words.unmatched(list(dict.fromkeys(item.words for item in unmatched)))
        return selection

    def _missing(self, order: StoreOrder, identity: Identity, selection: Selection) -> Outcome | None:
        request = self.request
        if request.kind is Kind.ADDRESS:
            return self._missing_for_an_address(order, identity)
        if request.kind is Kind.CANCEL and selection.is_partial:
            return self.give_up()  # A store cancels all of an order or none.
        if request.kind.is_about_items and not selection.picked:
            return self._ask(Slot.ITEMS, words.WHICH_ITEMS, *_item_buttons(order, identity), EVERYTHING)
        if request.kind.is_about_items and (uncounted := selection.uncounted):
            name = uncounted[0].name if identity.sees_details else selection.picked[uncounted[0]].words
            return self._ask(Slot.QUANTITY, words.how_many(name))
        if request.kind is Kind.EXCHANGE and not request.wanted:
            return self._ask(Slot.WANTED, words.WHAT_INSTEAD, THE_SAME)
        return None if request.reason else self._ask(Slot.REASON, words.WHY)

    def _missing_for_an_address(self, order: StoreOrder, identity: Identity) -> Outcome | None:
        if not identity.is_strong:
            code = self.dialogue.memory.code
            asking = self._ask(Slot.CODE, orders.WHAT_CODE)
            return asking if code and code.email == order.email else codes.send(order.email, self.dialogue)
        if not self.request.address:
            return self._ask(Slot.ADDRESS, words.WHAT_ADDRESS, form=Address("", "", "", "", "", _country(order)))
        return None

    def _conclude(
        self, order: StoreOrder | None, identity: Identity | None, selection: Selection, consented: Confirming | None
    ) -> Outcome:
        request, dialogue = self.request, self.dialogue
        proposal, summary = proposals.propose(request, order, identity, selection, dialogue)
        terms = proposals.terms(proposal, dialogue.shop)
        if consented and consented.summary == summary and consented.terms in ("", terms):
            dialogue.stop_asking()
            dialogue.remember(last_filed=request)
            dialogue.proposal = proposal
            return Handoff(Reason.REQUEST_FILED, note=words.filed(request.kind))
        dialogue.remember(task=Confirming(request=request, summary=summary, terms=terms))
        return Ask(Reason.REQUEST_DETAILS, joined(self._note, words.confirm(summary, terms)), (YES, NO))

    def _ask(self, slot: Slot, question: str, *choices: Choice, form: Address | None = None) -> Ask:
        self._await(slot)
        return Ask(Reason.REQUEST_DETAILS, joined(self._note, question), choices, form=form)

    def _await(self, slot: Slot) -> None:
        before = self.dialogue.task
        stalls = before.stalls if isinstance(before, Collecting) and before.asked is slot else 0
        self.dialogue.remember(task=Collecting(request=self.request, asked=slot, stalls=stalls))


def _item_buttons(order: StoreOrder, identity: Identity) -> list[Choice]:
    """A number and an email are not enough to be told what was ordered."""
    lines = [line for line in order.lines if line.quantity and identity.sees_details][:MOST_BUTTONS]
    return [
        Choice(line.name, SetDetails(items=(Item(words=line.name, line=line.id, edit=Edit.ONLY),))) for line in lines
    ]


def _country(order: StoreOrder) -> str:
    return order.address.country if order.address else ""
