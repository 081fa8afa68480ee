"""How a new request stands to the shopper's earlier ones on the same order."""

from actions.identity import Identity
from actions.stores import StoreOrder
from bot.approvals import lifecycle
from bot.knowledge.catalogue.versions import label_of
from bot.locales import requests
from bot.turn.dialogue import Dialogue
from bot.turn.inquiry import Filed
from bot.understanding.commands import Edit, Item, Wish
from models.approvals import Approval, Kind, Stage

IN_ONE_PARCEL = (Kind.RETURN, Kind.EXCHANGE, Kind.EDIT)


def added_to(kind: Kind, order: StoreOrder, identity: Identity, dialogue: Dialogue) -> Filed | None:
    """The undecided request that a further one of its kind takes in, since their items travel together."""
    for filed in _on(order.name, dialogue) if identity.sees_details else ():
        is_in_words = kind is Kind.EXCHANGE and not all("new" in item for item in filed.items)
        is_undecided = filed.stage is Stage.PENDING and not filed.is_withdrawn
        if filed.subject.kind is kind and kind in IN_ONE_PARCEL and is_undecided and not is_in_words:
            return filed
    return None


def as_picks(filed: Filed) -> tuple[Item, ...]:
    found: dict[str, Item] = {}
    for item in filed.items:
        new, off = item.get("new"), item["quantity"]
        on_its_twin = found.get(item["name"], Item()).count or 0
        count = (off or item["new"]["quantity"]) + on_its_twin
        wish = Wish.MORE if not off else Wish.REMOVE if filed.subject.kind is Kind.EDIT and not new else None
        version = label_of(new["options"]) if new and off else ""
        found[item["name"]] = Item(words=item["name"], edit=Edit.ADD, count=count, wish=wish, version=version)
    return tuple(found.values())


def replaced_by(approval: Approval, taken_in: Filed | None, dialogue: Dialogue) -> list[Filed]:
    """The undecided ones that it contradicts or restates."""
    touched = [each for each in _touched_by(approval, dialogue) if _gives_way(each, approval)]
    return touched if not taken_in or taken_in in touched else [taken_in, *touched]


def blocking(approval: Approval, dialogue: Dialogue) -> Filed | None:
    """One that it contradicts, and can't replace."""
    return next((each for each in _touched_by(approval, dialogue) if not _gives_way(each, approval)), None)


def in_words(filed: Filed, approval: Approval) -> str:
    left = lifecycle.left_of(filed.subject.kind, filed.items, approval)
    return requests.earlier(filed.subject.kind, is_whole=not left)


def _on(order_name: str | None, dialogue: Dialogue) -> list[Filed]:
    return [each for each in dialogue.filed if order_name and each.is_open and each.subject.order_name == order_name]


def _touched_by(approval: Approval, dialogue: Dialogue) -> list[Filed]:
    lines, found = {item["id"] for item in approval.items}, []
    for filed in _on(approval.order_name, dialogue):
        kinds = {filed.subject.kind, approval.kind}
        is_in_it = kinds == {Kind.ADDRESS} or Kind.CANCEL in kinds or not lines.isdisjoint(filed.lines)
        if is_in_it and Kind.CUSTOM not in kinds:
            found.append(filed)
    return found


def _gives_way(filed: Filed, approval: Approval) -> bool:
    """A line has one request, so a new kind for fewer of its units would lose the others."""
    lines = {item["id"]: item["quantity"] for item in approval.items}
    loses_units = any(lines.get(line, quantity) < quantity for line, quantity in filed.lines.items())
    is_restated = filed.subject.kind is approval.kind or filed.is_withdrawn
    return filed.stage is Stage.PENDING and (is_restated or not loses_units)
