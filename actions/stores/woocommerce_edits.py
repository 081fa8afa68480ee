"""Edit a WooCommerce order. It works out the total again and moves no money, so only an even swap is made."""

from decimal import Decimal

from actions.stores import Change, NewItem, Result, StoreRefused
from actions.stores import woocommerce_records as records
from actions.stores.woocommerce_api import Json, WooCommerceApi


def edit(api: WooCommerceApi, change: Change) -> Result:
    swaps_whole_lines = all(
        line in change.new_items and off == change.new_items[line].quantity == change.lines_before[line]
        for line, off in change.items.items()
    )
    if change.balance != 0 or not swaps_whole_lines:
        return Result.BY_HAND
    path = f"/orders/{change.order.id}"
    ordered = {str(line["id"]): line for line in api.get(path).body["line_items"]}
    lines: list[Json] = []
    for line, new in change.new_items.items():
        old = ordered[line]
        if old["quantity"] != new.quantity:  # Its quantity and sums still count the units that were refunded.
            return Result.BY_HAND
        variation = _variation(api, old["product_id"], new)
        if not variation or variation["tax_class"] not in ("parent", old["tax_class"]):
            return Result.BY_HAND
        if variation["stock_status"] == "outofstock":
            raise StoreRefused(f"{new.name} has sold out")
        same = {name: old[name] for name in ("product_id", "quantity", "subtotal", "total")}
        lines += [{"id": old["id"], "quantity": 0}, same | {"variation_id": variation["id"]}]
    edited = api.write("PUT", path, {"line_items": lines, "meta_data": records.note_of_payment(change.order)})
    return outcome(edited, change)


def outcome(edited: Json, change: Change) -> Result:
    return Result.DONE if change.order.paid in (0, Decimal(edited["total"])) else Result.UNSETTLED


def _variation(api: WooCommerceApi, product_id: int, new: NewItem) -> Json | None:
    variations = api.all(f"/products/{product_id}/variations")
    return next((each for each in variations if records.options(each) == new.options), None)
