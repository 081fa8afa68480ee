"""The legwork for a request: find the order, ask for the first detail that is missing, and have it all confirmed."""

from dataclasses import dataclass, field

from actions.identity import Identity, Proof, own_order
from actions.stores import Address, Line, StoreOrder
from bot.conversations.reasons import Reason
from bot.locales import obstacles as obstacle_words
from bot.locales import orders, request_news
from bot.locales import requests as words
from bot.locales.grammar import joined, listed
from bot.turn.dialogue import Dialogue
from bot.turn.flows import (
    buttons,
    codes,
    contradictions,
    lookups,
    new_addresses,
    obstacles,
    order_choice,
    proposals,
    swaps,
)
from bot.turn.flows.selection import Selection, as_item, select
from bot.turn.flows.swaps import Swaps, Undecided
from bot.turn.outcomes import Ask, Choice, Handoff, Outcome
from bot.turn.tasks import Collecting, Confirming, Request
from bot.understanding.commands import Details, Edit, Item, Reference, Wish
from bot.understanding.situation import Slot
from models.approvals import Kind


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
        if obstacle := obstacles.in_the_way(self.request, order, self.dialogue):
            return obstacle
        if asking := self._proof(order, identity):
            return asking
        selection = self._selection(order, identity)
        if asking := self._items(order, identity, selection) or self._address(order):
            return asking
        settled = self._swaps(order, identity, selection)
        if isinstance(settled, Ask | Handoff):
            return settled
        if self.request.kind is Kind.EDIT and settled and _leaves_nothing(settled, order):
            self.request = self.request.but(kind=Kind.CANCEL, picks=((Item(edit=Edit.EVERYTHING),),))
            return self.next_step()
        return self._reason(selection, settled) or self._conclude(order, identity, selection, settled, consented)

    def what_to_change(self) -> Outcome:
        found = self._find()
        if not isinstance(found, tuple):
            return found
        self.dialogue.remember(task=Confirming(request=self.request, summary=""))
        otherwise = (*[buttons.ANOTHER_ORDER] * (len(self.dialogue.own_orders) > 1), buttons.DROP_IT)
        if self.request.kind is Kind.ADDRESS:
            return Ask(Reason.REQUEST_DETAILS, words.WHAT_CHANGE, otherwise, form=self.request.address)
        order, identity = found
        swapped = self._selection(order, identity).picked if self.request.kind.swaps_items else {}
        choices = (*buttons.to_choose_again(swapped, identity), *buttons.of_lines(order, identity), *otherwise)
        return Ask(Reason.REQUEST_DETAILS, words.WHAT_CHANGE, choices)

    def what_to_add(self) -> Outcome:
        found = self._find()
        if not isinstance(found, tuple):
            return found
        picked = self._selection(*found).picked
        return self._ask(Slot.ITEMS, words.WHICH_TO_ADD, *buttons.of_lines(*found, Edit.ADD, but=picked))

    def give_up(self) -> Handoff:
        self.dialogue.stop_asking()
        return Handoff(Reason.REQUEST_UNFINISHED)

    def _find(self) -> tuple[StoreOrder, Identity] | Ask | Handoff:
        dialogue, number, email = self.dialogue, self.request.number, self.request.email
        proved, store = dialogue.identity, dialogue.shop.store
        if isinstance(dialogue.task, Collecting | Confirming):  # What was given is kept even if the store is down.
            dialogue.remember(task=dialogue.task.but(request=self.request))
        if not number and (own := order_choice.for_a_request(self.request, self.given.words, dialogue)):
            if self.request.reference is Reference.EVERY and len(own) <= order_choice.MOST_CARDS:
                order_choice.queue_the_rest(self.request, own, dialogue)
            elif len(own) > 1:
                question, cards = order_choice.question(own, dialogue)
                return self._ask(Slot.ORDER, question, *cards)
            number = own[0].name
        if not number and dialogue.memory.wants_code:
            return self._ask(Slot.CODE, orders.WHAT_CODE) if email else self._ask(Slot.ORDER, orders.EMAIL_FOR_CODE)
        if not number or not (email or proved):
            return self._ask(Slot.ORDER, orders.what_is_missing(number, email))

        if refusal := lookups.refusal_to_try(number, email, dialogue):
            return self._about_the_order(refusal)
        if found := own_order(store, number.lstrip("#"), proved, Identity(email or "", Proof.MATCHED)):
            return self._found(*found)
        if not email:  # It may have been placed as a guest, or be no order's number at all.
            _, cards = order_choice.question(dialogue.own_orders, dialogue)
            return self._ask(Slot.ORDER, orders.NOT_AMONG_YOURS if cards else orders.ORDER_EMAIL, *cards)
        return self._about_the_order(lookups.not_found(number, email, dialogue))

    def _about_the_order(self, outcome: Ask | Handoff) -> Ask | Handoff:
        if isinstance(outcome, Ask):
            self._await(Slot.ORDER)
        return outcome

    def _found(self, order: StoreOrder, identity: Identity) -> tuple[StoreOrder, Identity]:
        lookups.found(order, identity, self.dialogue)
        suited = obstacles.suited(self.request.but(number=order.name, reference=None), order)
        self._note = obstacle_words.BECOMES[suited.kind] if suited.kind is not self.request.kind else self._note
        self.request = suited
        return order, identity

    def _proof(self, order: StoreOrder, identity: Identity) -> Outcome | None:
        """An address is worth stealing, and an edit can't be chosen without seeing what was ordered."""
        is_enough = {Kind.ADDRESS: identity.is_strong, Kind.EDIT: identity.sees_details}
        if is_enough.get(self.request.kind, True):
            return None
        code = self.dialogue.memory.code
        asking = self._ask(Slot.CODE, orders.WHAT_CODE)
        return asking if code and code.email == order.email else codes.send(order.email, self.dialogue)

    def _selection(self, order: StoreOrder, identity: Identity) -> Selection:
        """An item that fits no line is dealt with once, and then forgotten."""
        request = self.request
        earlier = contradictions.added_to(request.kind, order, identity, self.dialogue)
        selection = select((contradictions.as_picks(earlier) if earlier else (), *request.picks), order.lines)
        self.request = request.but(reason=request.reason or (earlier.reason if earlier else ""))
        if (unmatched := selection.unmatched) and request.kind is not Kind.ADDRESS:
            picks = (tuple(item for item in items if item not in unmatched) for items in request.picks)
            self.request = self.request.but(picks=tuple(filter(None, picks)))
            if options := self._taken_for_options(unmatched, selection, order):
                wishes = tuple(Item(wanted=f"{item.words} {item.wanted}") for item in options)
                self.request = self.request.but(picks=(*self.request.picks, wishes))
                selection.wishes += [(None, wish) for wish in wishes]
            others = [item for item in unmatched if item not in options]
            self._note = joined(self._note, order_choice.set_aside(others, self.request, order, self.dialogue))
        return selection

    def _taken_for_options(self, unmatched: list[Item], selection: Selection, order: StoreOrder) -> list[Item]:
        """Beside the one item of a swap, a thing that they have never ordered describes what they want."""
        if not (self.request.kind.swaps_items and len(selection.picked) == 1 and (own := self.dialogue.own_orders)):
            return []
        return [
            each for each in unmatched if each.edit is Edit.NAME and not order_choice.is_elsewhere(each, order, own)
        ]

    def _items(self, order: StoreOrder, identity: Identity, selection: Selection) -> Outcome | None:
        kind = self.request.kind
        if kind is Kind.CANCEL and selection.is_partial:
            return self._whole_or_part(order, selection) if identity.sees_details else self.give_up()
        if kind.names_items and not selection.picked:
            question = words.WHICH_TO_CHANGE if kind is Kind.EDIT else words.WHICH_ITEMS
            otherwise = buttons.OTHER_CHANGE if kind is Kind.EDIT else buttons.EVERYTHING
            return self._ask(Slot.ITEMS, question, *buttons.of_lines(order, identity), otherwise)
        return None

    def _whole_or_part(self, order: StoreOrder, selection: Selection) -> Ask:
        """An item may only say which order they mean."""
        meant = list(selection.picked) or [line for line in selection.lines if line not in selection.kept]
        others = [line.name for line in selection.lines if line not in meant] or [obstacle_words.MORE_OF_IT]
        counts = {line: picked.count for line, picked in selection.picked.items()}
        items = [as_item(line, wish=Wish.REMOVE, count=counts.get(line)) for line in meant]
        question = obstacle_words.whole_or_part(order.name, listed(others))
        return self._ask(Slot.ITEMS, question, buttons.WHOLE_ORDER, buttons.to_take_out(items))

    def _address(self, order: StoreOrder) -> Ask | None:
        if self.request.kind is not Kind.ADDRESS:
            return None
        self.request = new_addresses.resolved(self.request, order, self.dialogue)
        if self.request.address:
            return None
        blank = Address("", "", "", "", "", new_addresses.country_of(order))
        return self._ask(Slot.ADDRESS, words.WHAT_ADDRESS, *new_addresses.offered(order, self.dialogue), form=blank)

    def _swaps(self, order: StoreOrder, identity: Identity, selection: Selection) -> Swaps | Ask | Handoff | None:
        kind = self.request.kind
        is_chosen = kind.swaps_items and identity.sees_details
        settled = swaps.settle(kind, selection, order, self.dialogue) if is_chosen else None
        if isinstance(settled, Undecided):
            return self._ask(Slot.WANTED, settled.question, *settled.choices, about=settled.line)
        if kind is Kind.EDIT and not settled:
            return self.give_up()
        uncounted = [line for line in selection.uncounted if not swaps.is_only_a_quantity(kind, line, selection)]
        if kind.names_items and uncounted:
            name = uncounted[0].name if identity.sees_details else selection.picked[uncounted[0]].words
            return self._ask(Slot.QUANTITY, words.how_many(name))
        if kind is Kind.EXCHANGE and not (settled or self.request.wanted):
            return self._ask(Slot.WANTED, words.WHAT_INSTEAD, *buttons.in_exchange(identity, self.dialogue))
        return settled

    def _reason(self, selection: Selection, settled: Swaps | None) -> Ask | None:
        """Another size or colour is its own reason."""
        names = {line.name for line in selection.picked}
        is_evident = settled and not any(new.name in names for new in settled.new_items.values())
        is_needed = self.request.kind not in (Kind.ADDRESS, Kind.EDIT) and not is_evident
        return self._ask(Slot.REASON, words.WHY) if is_needed and not self.request.reason else None

    def _conclude(
        self,
        order: StoreOrder | None,
        identity: Identity | None,
        selection: Selection,
        settled: Swaps | None,
        consented: Confirming | None,
    ) -> Outcome:
        request, dialogue = self.request, self.dialogue
        proposal, summary = proposals.propose(request, order, identity, selection, settled, dialogue)
        if earlier := contradictions.blocking(proposal.approval, dialogue):
            dialogue.stop_asking()
            opening = joined(request_news.still_open(earlier.subject, earlier.stage), words.ALREADY_OPEN)
            return Handoff(Reason.HIGH_RISK, opening=opening)
        terms = proposals.terms(proposal, identity, selection, dialogue)
        if consented and consented.summary == summary and consented.terms in ("", terms):
            dialogue.stop_asking()
            dialogue.remember(last_filed=request)
            dialogue.proposal = proposal
            return Handoff(Reason.REQUEST_FILED, note=words.filed(request.kind))
        dialogue.remember(task=Confirming(request=request, summary=summary, terms=terms))
        has_more = request.kind.names_items and len(selection.picked) < len(selection.lines)
        adding = [buttons.ADD_ANOTHER] if has_more and identity and identity.sees_details else []
        choices = (buttons.to_consent(dialogue), buttons.NO, *adding)
        return Ask(Reason.REQUEST_DETAILS, joined(self._note, words.confirm(summary, terms)), choices)

    def _ask(
        self, slot: Slot, question: str, *choices: Choice, form: Address | None = None, about: Line | None = None
    ) -> Ask:
        self._await(slot, as_item(about) if about else None)
        return Ask(Reason.REQUEST_DETAILS, joined(self._note, question), choices, form=form)

    def _await(self, slot: Slot, item: Item | None = None) -> None:
        before = self.dialogue.task
        is_the_same = isinstance(before, Collecting) and (before.asked, before.item) == (slot, item)
        stalls = before.stalls if isinstance(before, Collecting) and is_the_same else 0
        self.dialogue.remember(task=Collecting(request=self.request, asked=slot, item=item, stalls=stalls))


def _leaves_nothing(settled: Swaps, order: StoreOrder) -> bool:
    return not settled.new_items and all(settled.items.get(line.id, 0) >= line.quantity for line in order.lines)
