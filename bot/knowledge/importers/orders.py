"""Shopify's order export: one row for each line item, with the order's own fields on the first."""

from datetime import tzinfo

from actions.stores import order_number
from bot.core.text import is_address
from bot.knowledge.importers import cells
from bot.knowledge.importers.conventions import Conventions
from bot.knowledge.importers.table import Layout, Row, Table
from bot.knowledge.records import Document, OrderLineRecord, OrderRecord

ADDRESS = {
    "street": "Shipping Address1",
    "unit": "Shipping Address2",
    "city": "Shipping City",
    "region": "Shipping Province",
    "postcode": "Shipping Zip",
    "country": "Shipping Country",
}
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
        **ADDRESS,
    },
    required=("name", "item"),
    reads_others=False,
)


def read_orders(name: str, table: Table, conventions: Conventions) -> Document:
    sums = (row[field] for row in table.rows for field in ("total", "refunded", "price"))
    prices = cells.Prices(sums, conventions.decimal)
    document = Document(name, ORDERS.name)
    orders: dict[str, OrderRecord] = {}
    table.rows.reverse()
    while table.rows:  # Each row is let go as it is read, since there may be half a million.
        row = table.rows.pop()
        if not order_number(row["name"]):
            document.skipped.append(f"{row.where}: it names no order")
            continue
        if row["name"] not in orders:
            orders[row["name"]] = _order(row, prices, conventions.zone)
        line = OrderLineRecord(row["item"], row["sku"], cells.count(row, "quantity") or 1, prices.read(row, "price"))
        orders[row["name"]].lines.append(line)
    document.orders.extend(orders.values())
    if (lacking := sum(not is_address(order.email) for order in orders.values())) > len(orders) / 2:
        document.notes.append(
            f"{lacking:,} of its {len(orders):,} orders have no email, so no shopper can look them up."
        )
    return document


def _order(row: Row, prices: cells.Prices, zone: tzinfo) -> OrderRecord:
    return OrderRecord(
        name=row["name"],
        email=row["email"].casefold(),
        payment=row["payment"].lower(),
        fulfilment=row["fulfilment"].lower(),
        currency=row["currency"].upper(),
        total=prices.read(row, "total"),
        refunded=prices.read(row, "refunded"),
        placed_at=cells.moment(row, "placed_at", zone),
        shipped_at=cells.moment(row, "shipped_at", zone),
        cancelled_at=cells.moment(row, "cancelled_at", zone),
        lines=[],
        # Shopify puts an apostrophe before a postcode, so that a spreadsheet keeps its leading zero.
        address={part: row[part].removeprefix("'") for part in ADDRESS} if row["street"] else {},
    )
