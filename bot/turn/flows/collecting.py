"""The legwork for a request: find the order, ask for the first detail that is missing, and have it all confirmed."""

from dataclasses import dataclass, field

from actions.identity import Identity, Proof, own_order, own_orders
from actions.stores import Address, StoreOrder
from bot.handoff.reasons import Reason
from bot.locales import orders
from bot.locales import requests as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.flows import codes, lookups, proposals
from bot.turn.flows.amendments import with_address
from bot.turn.flows.selection import Selection, select
from bot.turn.outcomes import Ask, Choice, Handoff, Outcome
from bot.turn.state import Request
from bot.understanding.meaning import Details, Slot
from models.approvals import Kind

MOST_BUTTONS = 8


@dataclass
class Collector:
    """It works from the request as it stands, and never from the step before, so a correction needs no special case."""

    request: Request
    dialogue: Dialogue
    given: Details = field(default_factory=Details)
    """What this message gave."""
    _note: str = ""

    def next_step(self, *, has_consent: bool = False) -> Outcome:
        self.dialogue.remember(request=self.request)
        found = self._find()
        if not isinstance(found, tuple):
            return found
        order, identity = found
        selection = self._selection(order)
        missing = self._missing(order, identity, selection)
        return missing or self._conclude(order, identity, selection, has_consent=has_consent)

    def what_to_change(self) -> Outcome:
        found = self._find()
        if not isinstance(found, tuple):
            return found
        self.request = self.request.but(shown="")
        if self.request.kind is Kind.ADDRESS:
            return self._ask(Slot.CONSENT, words.WHAT_CHANGE, words.DROP_IT, form=self.request.address)
        return self._ask(Slot.CONSENT, words.WHAT_CHANGE, words.DROP_IT, items=_item_buttons(*found))

    def give_up(self) -> Handoff:
        self.dialogue.stop_asking()
        return Handoff(Reason.REQUEST_UNFINISHED)

    def _find(self) -> tuple[StoreOrder, Identity] | Ask | Handoff:
        dialogue, number, email = self.dialogue, self.request.number, self.request.email
        proved, store = dialogue.identity, dialogue.shop.store
        if not number and proved and (own := own_orders(store, proved)):
            if len(own) > 1:
                return self._ask(Slot.ORDER, orders.WHICH_ORDER, *(orders.order_button(each.name) for each in own))
            return self._found(own[0], proved)
        if not number and dialogue.state.wants_code:
            return self._ask(Slot.CODE, orders.WHAT_CODE) if email else self._ask(Slot.ORDER, orders.EMAIL_FOR_CODE)
        if not number or not (email or proved):
            return self._ask(Slot.ORDER, orders.what_is_missing(number, email))

        dialogue.remember(request=self.request.but(asked=Slot.ORDER))
        if refusal := lookups.refusal_to_try(number, email, dialogue):
            return refusal
        if found := own_order(store, number.lstrip("#"), proved, Identity(email or "", Proof.MATCHED)):
            return self._found(*found)
        return lookups.not_found(number, email, dialogue) if email else self._ask(Slot.ORDER, orders.ORDER_EMAIL)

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
            return self._ask(Slot.ITEMS, words.WHICH_ITEMS, words.EVERYTHING, items=_item_buttons(order, identity))
        if request.kind.is_about_items and (uncounted := selection.uncounted):
            name = uncounted[0].name if identity.sees_details else selection.picked[uncounted[0]].words
            return self._ask(Slot.QUANTITY, words.how_many(name))
        if request.kind is Kind.EXCHANGE and not request.wanted:
            return self._ask(Slot.WANTED, words.WHAT_INSTEAD, words.THE_SAME)
        return None if request.reason else self._ask(Slot.REASON, words.WHY)

    def _missing_for_an_address(self, order: StoreOrder, identity: Identity) -> Outcome | None:
        if not identity.is_strong:
            code = self.dialogue.state.code
            asking = self._ask(Slot.CODE, orders.WHAT_CODE)
            return asking if code and code.email == order.email else codes.send(order.email, self.dialogue)
        if not self.request.address:
            return self._ask(Slot.ADDRESS, words.WHAT_ADDRESS, form=Address("", "", "", "", "", _country(order)))
        return None

    def _conclude(
        self, order: StoreOrder | None, identity: Identity | None, selection: Selection, *, has_consent: bool
    ) -> Outcome:
        request, dialogue = self.request, self.dialogue
        proposal, summary = proposals.propose(request, order, identity, selection, dialogue.shop)
        terms = proposals.terms(proposal, dialogue.shop)
        if has_consent and summary == request.shown and request.terms in ("", terms):
            dialogue.stop_asking()
            dialogue.proposal = proposal
            return Handoff(Reason.REQUEST_FILED, note=words.filed(request.kind))
        self.request = request.but(shown=summary, terms=terms)
        question = words.confirm(summary, terms)
        return self._ask(Slot.CONSENT, question, words.YES_SEND, words.NO)

    def _ask(
        self, slot: Slot, question: str, *buttons: str, items: tuple[str, ...] = (), form: Address | None = None
    ) -> Ask:
        self.dialogue.remember(request=self.request.but(asked=slot, item_buttons=items))
        choices = tuple(Choice(label) for label in (*items, *buttons))
        return Ask(Reason.REQUEST_DETAILS, joined(self._note, question), choices, form=form)


def _item_buttons(order: StoreOrder, identity: Identity) -> tuple[str, ...]:
    """A number and an email are not enough to be told what was ordered."""
    return tuple(line.name for line in order.lines if line.quantity and identity.sees_details)[:MOST_BUTTONS]


def _country(order: StoreOrder) -> str:
    return order.address.country if order.address else ""
