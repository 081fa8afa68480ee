"""The shopper's own orders, as a hosted model is shown them when it asks. It may name them, and never quote them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from actions.identity import Identity, own_orders
from actions.money import Money
from actions.stores import Line, Store, StoreDown, StoreOrder
from bot.answers.forms import Form
from bot.core.database import Database
from bot.core.text import terms
from bot.knowledge.catalogue.versions import label, versions_of

MOST_ORDERS, MOST_WITH_VERSIONS, MOST_VERSIONS = 20, 6, 40


class FindOrders(Form):
    tool: Literal["orders"]
    words: str = ""


@dataclass
class Shown:
    """What the model has been shown in this turn, and so may name."""

    orders: set[str] = field(default_factory=set)
    lines: dict[str, tuple[str, Line]] = field(default_factory=dict)
    """Each with its order's name, by an id that no other order's line has."""


@dataclass(frozen=True)
class OrderLookup:
    db: Database
    store: Store

    def run(self, words: str, identity: Identity | None, currency: str, shown: Shown) -> list[dict[str, Any]] | str:
        try:
            orders = own_orders(self.store, identity) if identity else []
        except StoreDown:
            return "The store is down."
        wanted = set(terms(words))
        fitting = {line.name: line for order in orders for line in order.lines if wanted & set(terms(line.name))}
        orders = sorted(orders, key=lambda order: not any(line.name in fitting for line in order.lines))[:MOST_ORDERS]
        versions = {name: self._versions(line, currency) for name, line in list(fitting.items())[:MOST_WITH_VERSIONS]}
        return [_order(order, identity, versions, shown) for order in orders if identity]

    def _versions(self, line: Line, currency: str) -> dict[str, str]:
        with self.db.read() as session:
            if not (versions := versions_of(session, line, currency)):
                return {}
        found = {"options": " / ".join(versions.product.variants[0].options)} if versions.product.variants else {}
        for variant in versions.product.variants[:MOST_VERSIONS]:
            price = versions.price(variant, currency)
            offer = str(Money(price, currency)) if price else "in stock"
            found[label(variant)] = offer if variant in versions.for_sale else "sold out"
        return found


def _order(order: StoreOrder, identity: Identity, versions: dict[str, dict[str, str]], shown: Shown) -> dict[str, Any]:
    shown.orders.add(order.name.lstrip("#"))
    lines = []
    for place, line in enumerate(order.lines, 1):
        shown.lines[key := f"{order.name}/{place}"] = (order.name, line)
        own = {"line": key, "name": line.name, "count": line.quantity, "versions": versions.pop(line.name, None)}
        lines.append({name: value for name, value in own.items() if value})
    placed = f"{order.placed_at:%Y-%m-%d}" if order.placed_at else ""
    town = f"{order.address.city}, {order.address.region}" if order.address and identity.is_strong else ""
    return {"order_number": order.name, "placed": placed, "state": order.progress, "to": town, "lines": lines}
