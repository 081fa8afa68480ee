"""Shopify's order export: one row for each line item, with the order's own fields on the first."""

from actions.stores import order_number
from bot.knowledge.importers import cells
from bot.knowledge.importers.table import Layout, Row, Table
from bot.knowledge.records import Document, OrderLineRecord, OrderRecord

ORDERS = Layout(
    "Shopify orders",
    {
        "name": "Name",
        "email": "Email",
        "payment": "Financial Status",
        "fulfilment": "Fulfillment Status",
        "currency": "Currency",
        "total": "Total",
        "refunded": "Refunded Amount",
        "placed_at": "Created at",
        "shipped_at": "Fulfilled at",
        "cancelled_at": "Cancelled at",
        "item": "Lineitem name",
        "sku": "Lineitem sku",
        "quantity": "Lineitem quantity",
        "price": "Lineitem price",
    },
    required=("name", "email", "item"),
)


def read_orders(name: str, table: Table, decimal: str | None) -> Document:
    prices = cells.Prices((row[field] for row in table.rows for field in ("total", "refunded", "price")), decimal)
    document = Document(name, ORDERS.name)
    orders: dict[str, OrderRecord] = {}
    for row in table.rows:
        if not order_number(row["name"]):
            document.skipped.append(f"{row.where}: it names no order")
            continue
        if row["name"] not in orders:
            orders[row["name"]] = _order(row, prices)
        line = OrderLineRecord(row["item"], row["sku"], cells.count(row, "quantity") or 1, prices.read(row, "price"))
        orders[row["name"]].lines.append(line)
    document.orders.extend(orders.values())
    return document


def _order(row: Row, prices: cells.Prices) -> OrderRecord:
    return OrderRecord(
        name=row["name"],
        email=row["email"].casefold(),
        payment=row["payment"].lower(),
        fulfilment=row["fulfilment"].lower(),
        currency=row["currency"].upper(),
        total=prices.read(row, "total"),
        refunded=prices.read(row, "refunded"),
        placed_at=cells.moment(row, "placed_at"),
        shipped_at=cells.moment(row, "shipped_at"),
        cancelled_at=cells.moment(row, "cancelled_at"),
        lines=[],
    )
