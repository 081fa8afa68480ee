"""WooCommerce's API gives prices as they were entered, and wants a refund's tax worked out for it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from actions.money import Money
from actions.stores import Change
from actions.stores.woocommerce_api import Json, WooCommerceApi
from models.approvals import Kind


@dataclass(frozen=True)
class PriceDisplay:
    """How prices are shown to a visitor at the shop's own address."""

    currency: str
    shows_tax: bool
    rates: list[Json]
    """Those of that address, the most specific first. There are none if prices are shown as they were entered."""

    @classmethod
    def of(cls, api: WooCommerceApi) -> Self:
        currency = api.get("/data/currencies/current").body["code"]
        options = _options(api, "general")
        if options.get("calc_taxes") != "yes":
            return cls(currency, shows_tax=False, rates=[])
        options |= _options(api, "tax")
        shows_tax = options["tax_display_shop"] == "incl"
        if shows_tax == (options["prices_include_tax"] == "yes"):
            return cls(currency, shows_tax, [])
        rates = [rate for rate in api.all("/taxes") if _applies(rate, options)]
        return cls(currency, shows_tax, sorted(rates, key=_specificity, reverse=True))

    def price(self, entered: Decimal, tax_class: str) -> Decimal:
        own = [rate for rate in self.rates if rate["class"] == (tax_class or "standard")]
        one_for_each_priority = {rate["priority"]: rate for rate in reversed(own)}.values()
        factor = Decimal(1)
        for rate in sorted(one_for_each_priority, key=lambda rate: rate["compound"]):
            factor += Decimal(rate["rate"]) / 100 * (factor if rate["compound"] else 1)
        shown = entered * factor if self.shows_tax else entered / factor
        return Money(shown, self.currency).rounded().amount if own else entered


def _options(api: WooCommerceApi, group: str) -> Json:
    return {each["id"].removeprefix("woocommerce_"): each["value"] for each in api.get(f"/settings/{group}").body}


def _applies(rate: Json, options: Json) -> bool:
    country, _, state = options["default_country"].partition(":")
    return (
        rate["country"] in ("", country)
        and rate["state"] in ("", state)
        and (not rate["postcodes"] or options["store_postcode"] in rate["postcodes"])
        and (not rate["cities"] or options["store_city"].upper() in rate["cities"])
    )


def _specificity(rate: Json) -> list[bool]:
    return [bool(rate[part]) for part in ("country", "state", "postcodes", "cities")]


def refund_lines(change: Change, order: Json) -> list[Json]:
    """The amount, spread over what it is for. A line without its sum and its tax is booked at zero."""
    units = {line.id: line.quantity for line in change.order.lines if line.quantity}
    is_for_everything = not change.items or all(change.items.get(line, 0) >= left for line, left in units.items())
    units = change.items or units
    shares = [(line, Decimal(units.get(str(line["id"]), 0)) / max(line["quantity"], 1)) for line in order["line_items"]]
    leaves_out_shipping = not change.is_partial and change.amount == _cost(shares)
    if is_for_everything and not leaves_out_shipping:
        shares += [(line, Decimal(1)) for line in order["shipping_lines"] + order["fee_lines"]]
    if (cost := _cost(shares)) <= 0:
        return []

    def coins(amount: Decimal) -> Decimal:
        return Money(amount, change.order.currency).rounded().amount

    booked = min(change.amount or Decimal(0), cost)
    is_for_units = change.kind is Kind.CANCEL or (bool(change.items) and not change.is_partial)
    lines, exact, so_far = [], Decimal(0), Decimal(0)
    for line, share in shares:
        part = share * booked / cost
        exact += _cost([(line, part)])
        gross = coins(exact) - so_far  # So that rounding never adds up to a coin too many.
        so_far += gross
        taxes = {tax["id"]: coins(Decimal(tax["total"] or 0) * part) for tax in line["taxes"]}
        quantity = units.get(str(line["id"]), 0) if is_for_units else 0
        if gross or quantity:
            refund_tax = [{"id": rate, "refund_total": str(tax)} for rate, tax in taxes.items()]
            net = str(gross - sum(taxes.values()))
            lines.append({"id": line["id"], "quantity": quantity, "refund_total": net, "refund_tax": refund_tax})
    return lines


def _cost(shares: list[tuple[Json, Decimal]]) -> Decimal:
    return sum(((Decimal(line["total"]) + Decimal(line["total_tax"])) * share for line, share in shares), Decimal(0))
