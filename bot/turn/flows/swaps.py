"""What takes each item's place in an exchange or an edit, and the question that settles it."""

from dataclasses import dataclass, field

from actions import rules
from actions.money import Money
from actions.stores import Line, NewItem, StoreOrder
from bot.knowledge.catalogue.versions import Versions, has_enough, label, versions_of
from bot.locales import requests
from bot.locales import swaps as words
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.flows import wishes
from bot.turn.flows.selection import Selection, as_item, spread
from bot.turn.outcomes import Choice
from bot.understanding.commands import Edit, Item, SetDetails, Wish
from models.approvals import Kind
from models.knowledge import Variant

MOST_VERSIONS, MOST_UNITS = 10, 99


@dataclass
class Swaps:
    items: dict[str, int] = field(default_factory=dict)
    """How many come off each of the order's lines."""
    new_items: dict[str, NewItem] = field(default_factory=dict)

    def in_words(self, kind: Kind, order: StoreOrder) -> str:
        swapped, removed, added = [], [], []
        for line in (line for line in order.lines if line.id in self.items):
            off, new = self.items[line.id], self.new_items.get(line.id)
            if off and new:
                swapped.append(words.swapped(line.name, off, new.name))
            elif new:
                added.append(requests.line(new.name, new.quantity))
            else:
                removed.append(requests.line(line.name, off))
        return words.edit(swapped, removed, added) if kind is Kind.EDIT else "; ".join([*swapped, *removed])


@dataclass(frozen=True)
class Undecided:
    line: Line
    question: str
    choices: tuple[Choice, ...]


def settle(kind: Kind, selection: Selection, order: StoreOrder, dialogue: Dialogue) -> Swaps | Undecided | None:
    """None if an item's wish can't be met from the catalogue, so that it must be put in words for a person."""
    swaps = Swaps()
    for line in selection.picked:
        with dialogue.shop.db.read() as session:
            versions = versions_of(session, line, dialogue.shop.profile().quoted_currency)
        own = selection.wishes_for(line)
        latest = next((item for item in reversed(own) if item.wish or item.version), Item())
        if kind is Kind.EDIT and _new_quantity(latest, line, selection) not in (None, line.quantity):
            if not _requantify(swaps, line, _new_quantity(latest, line, selection) or 0, versions, order):
                return None
            continue
        if latest.wish is Wish.UNLISTED or (kind is Kind.EXCHANGE and not versions):
            return None
        wanted = wishes.wanted(versions, own) if versions else None
        chosen = wanted.chosen if wanted else None
        if not (versions and chosen) or (kind is Kind.EDIT and chosen is versions.own):
            return _undecided(kind, line, wanted, order, can_be_left=len(selection.picked) > 1)
        if not has_enough(chosen, selection.quantity(line)):
            return None
        for each, quantity in spread(line, selection.quantity(line), order.lines):
            swaps.items[each.id] = quantity
            swaps.new_items[each.id] = versions.as_new_item(chosen, each, quantity, order.currency, replaces=True)
    return swaps


def is_only_a_quantity(kind: Kind, line: Line, selection: Selection) -> bool:
    """Then there is no need to ask how many of the old ones it is for."""
    return kind is Kind.EDIT and any(item.wish in (Wish.MORE, Wish.TOTAL) for item in selection.wishes_for(line))


def _new_quantity(wish: Item, line: Line, selection: Selection) -> int | None:
    match wish.wish:
        case Wish.REMOVE:
            return line.quantity - selection.quantity(line)
        case Wish.MORE:
            return line.quantity + (wish.count or 1)
        case Wish.TOTAL:
            return wish.count
    return None


def _requantify(swaps: Swaps, line: Line, quantity: int, versions: Versions | None, order: StoreOrder) -> bool:
    """False if there can't be so many."""
    if quantity < line.quantity:
        swaps.items |= {each.id: off for each, off in spread(line, line.quantity - quantity, order.lines)}
        return True
    if not (versions and (own := versions.own) in versions.for_sale and own) or quantity > MOST_UNITS:
        return False
    if not has_enough(own, quantity - line.quantity):
        return False
    swaps.items[line.id] = 0
    swaps.new_items[line.id] = versions.as_new_item(own, line, quantity - line.quantity, order.currency, replaces=False)
    return True


def _undecided(
    kind: Kind, line: Line, wanted: wishes.Wanted | None, order: StoreOrder, *, can_be_left: bool
) -> Undecided:
    nearest = wanted.nearest if wanted else []
    choices = [_button(each, wanted.versions, line, order) for each in nearest[:MOST_VERSIONS] if wanted]
    if kind is Kind.EDIT:
        choices.append(Choice(words.TAKE_IT_OUT, SetDetails(items=(as_item(line, wish=Wish.REMOVE),))))
    elif wanted and wanted.versions.own in wanted.versions.for_sale:
        choices.append(Choice(requests.THE_SAME, SetDetails(items=(as_item(line, wish=Wish.SAME),))))
    if can_be_left:
        choices.append(Choice(words.LEAVE_IT, SetDetails(items=(as_item(line, Edit.KEEP),))))
    choices.append(Choice(requests.SOMETHING_ELSE, SetDetails(items=(as_item(line, wish=Wish.UNLISTED),))))
    are_nearest = bool(nearest and wanted and wanted.asked)
    question = words.which_version(line.name, kind, are_nearest=are_nearest, more=len(nearest) - MOST_VERSIONS)
    return Undecided(line, joined(_why_not(wanted), question), tuple(choices))


def _why_not(wanted: wishes.Wanted | None) -> str:
    if not wanted or len(wanted.versions.product.variants) == 1:
        return words.NOT_IN_STOCK if wanted and wanted.exact and not wanted.chosen else ""
    if not wanted.nearest:
        return words.NO_OTHERS
    if wanted.chosen or wanted.is_unclear or not wanted.has_said_something:
        return ""
    return words.sold_out(label(wanted.exact[0])) if wanted.exact else words.NOT_LISTED


def _button(variant: Variant, versions: Versions, line: Line, order: StoreOrder) -> Choice:
    new = versions.as_new_item(variant, line, 1, order.currency, replaces=True)
    balance = rules.balance(order, {line.id: 1}, {line.id: new})
    amount = str(Money(abs(balance), order.currency)) if balance else ""
    difference = "" if balance is None else words.difference(amount, is_more=balance > 0)
    return Choice(words.version(label(variant), difference), SetDetails(items=(as_item(line, version=label(variant)),)))
