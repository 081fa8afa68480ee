"""New items on a Shopify order: beside a return, or by editing one that has not shipped."""

from collections.abc import Iterator
from decimal import Decimal

from actions.money import Money
from actions.stores import Change, NewItem, OutcomeUnknown, Result, StoreDown, StoreRefused
from actions.stores import shopify_records as records
from actions.stores.shopify_api import Api, Json, next_cursor

ROUNDING = Decimal("0.02")
"""How far the tax on one unit may be from what Candor worked out."""


def exchange_lines(api: Api, change: Change) -> list[Json]:
    lines = []
    for new in change.new_items.values():
        line: Json = {"variantId": _variant_id(api, new), "quantity": new.quantity}
        if new.discount:  # Given as a share, it is the same whether Shopify applies it to each unit or to the line.
            line["appliedDiscount"] = {"description": change.mark, "value": {"percentage": _percent_off(new)}}
        lines.append(line)
    return lines


def edit(api: Api, change: Change) -> Result:
    if change.balance is None:
        return Result.BY_HAND
    try:
        draft, balance = _staged(api, change)
    except OutcomeUnknown as failure:  # Nothing changes until the commit.
        raise StoreDown(str(failure)) from failure
    units = sum(change.items.values()) + sum(new.quantity for new in change.new_items.values())
    if abs(balance - change.balance) > ROUNDING * units:
        theirs, ours = (Money(each, change.order.currency) for each in (balance, change.balance))
        raise StoreRefused(f"Shopify would change the total by {theirs}, and the shopper was told {ours}")
    api.mutate("CommitEdit", id=draft, note=change.mark)
    return change.once_edited


def _staged(api: Api, change: Change) -> tuple[str, Decimal]:
    """The id of the edit's draft, and what it would add to the order's total."""
    begun = latest = api.mutate("BeginEdit", id=change.order.id)
    draft = begun["calculatedOrder"]["id"]
    # A draft's lines have ids of their own, which end in the same number.
    in_draft = {_number(each["id"]): each["id"] for each in begun["calculatedOrder"]["lineItems"]["nodes"]}
    for new in change.new_items.values():
        latest = api.mutate("AddVariant", id=draft, variant=_variant_id(api, new), quantity=new.quantity)
        if new.discount:
            discount = {"description": change.mark, "percentValue": _percent_off(new)}
            latest = api.mutate("AddDiscount", id=draft, line=latest["calculatedLineItem"]["id"], discount=discount)
    for line, off in change.items.items():
        if _number(line) not in in_draft:
            raise StoreRefused("Shopify does not let one of those items be edited")
        if off:
            left = change.lines_before[line] - off
            latest = api.mutate("SetQuantity", id=draft, line=in_draft[_number(line)], quantity=left)
    before, after = (records.amount(each["calculatedOrder"]["totalPriceSet"]) for each in (begun, latest))
    return draft, after - before


def _variant_id(api: Api, new: NewItem) -> str:
    for variant in _variants(api, new.product):
        if records.options(variant) == new.options:
            if not variant["availableForSale"]:
                raise StoreRefused(f"{new.name} has sold out")
            return str(variant["id"])
    raise StoreRefused(f"Shopify no longer has {new.name}")


def _variants(api: Api, handle: str) -> Iterator[Json]:
    after = None
    while product := api.query("VariantIds", handle=handle, after=after)["productByIdentifier"]:
        yield from product["variants"]["nodes"]
        if not (after := next_cursor(product["variants"])):
            return


def _percent_off(new: NewItem) -> float:
    return float(100 * new.discount / new.price) if new.price else 0.0


def _number(gid: str) -> str:
    return gid.rpartition("/")[2]
