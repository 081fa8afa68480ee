"""A small clothes shop, and one shopper with many orders. Its tests give commands, so they need no model."""

from dataclasses import fields
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from bot.core.profile import change_profile
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.runtime import Encoders
from bot.understanding.commands import Item, StartRequest
from models.base import now

ANN = "ann@example.com"
BLANK = SimpleNamespace(id="blank", width=384, embed=lambda texts: np.zeros((len(texts), 384), np.float32))
MODELS = Encoders(
    **{each.name: lambda: pytest.fail("A flow has loaded a model") for each in fields(Encoders)}
    | {"embedder": lambda: BLANK}
)
CATALOGUE = """\
Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Price,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy
shirt,Linen Shirt,Color,White,Size,S,SH-W-S,40,shopify,3,deny
shirt,,,White,,M,SH-W-M,40,shopify,3,deny
shirt,,,White,,L,SH-W-L,40,shopify,0,deny
shirt,,,Navy Blue,,S,SH-N-S,45,shopify,3,deny
shirt,,,Navy Blue,,M,SH-N-M,45,shopify,3,deny
shirt,,,Navy Blue,,L,SH-N-L,45,shopify,3,deny
flask,Steel Flask,Volume,500ml,Lid,Screw,FL-5-S,20,shopify,3,deny
flask,,,750ml,,Screw,FL-7-S,24,shopify,3,deny
flask,,,1000ml,,Screw,FL-10-S,28,shopify,3,deny
flask,,,500ml,,Straw,FL-5-T,18,shopify,3,deny
flask,,,750ml,,Straw,FL-7-T,22,shopify,3,deny
socks,Wool Socks,,,,,SO,9,shopify,9,deny
hat,Rain Hat,,,,,HA,30,shopify,9,deny
"""
SHIRT, FLASK = ("Linen Shirt - White / S", "SH-W-S", 40), ("Steel Flask - 500ml / Screw", "FL-5-S", 20)
SOCKS, HAT = ("Wool Socks", "SO", 9), ("Rain Hat", "HA", 30)
HOME, OFFICE = "4 Elm St,Suite 21,Salem,OR,'97301,US", "9 Dock Rd,,Austin,TX,78701,US"
ORDERS = {
    # The number: its age in days, its state, its address, its total and its lines, each with a quantity.
    1: (200, "fulfilled", OFFICE, 30, [(HAT, 1)]),
    **dict.fromkeys(range(2, 7), (100, "cancelled", HOME, 9, [(("Gift Wrap", "GW", 9), 1)])),
    7: (9, "fulfilled", HOME, 60, [(SHIRT, 1), (FLASK, 1)]),
    8: (1, "unfulfilled", HOME, 49, [(("Linen Shirt - White / M", "SH-W-M", 40), 1), (SOCKS, 1)]),
    9: (0, "unfulfilled", HOME, 18, [(SOCKS, 1), (SOCKS, 1)]),
}
HEADER = (
    "Name,Email,Financial Status,Fulfillment Status,Fulfilled at,Cancelled at,Created at,Currency,Total,"
    "Shipping Address1,Shipping Address2,Shipping City,Shipping Province,Shipping Zip,Shipping Country,"
    "Lineitem name,Lineitem sku,Lineitem price,Lineitem quantity"
)


def stock(db, catalogue=CATALOGUE):
    rows = [HEADER]
    for number, (days, state, address, total, lines) in ORDERS.items():
        day = f"{now() - timedelta(days=days):%Y-%m-%d %H:%M:%S} +0000"
        dates = ",".join([day * (state == "fulfilled"), day * (state == "cancelled"), day])
        order = f"#{number},{ANN},paid,{state},{dates},USD,{total},{address}"
        rows += [f"{order},{name},{sku},{price},{quantity}" for (name, sku, price), quantity in lines]
    documents = [read("products.csv", catalogue.encode()), read("orders.csv", "\n".join(rows).encode())]
    import_documents(db, documents, encoders=MODELS, currency="USD")
    with db.write() as session:
        change_profile(session, return_days=30, terms_corrected_at=now())


def asking(kind, number="", *names, reason="", **details):
    """`details` are of the last item."""
    items = [Item(words=name, **details if name is names[-1] else {}) for name in names]
    return StartRequest(kind=kind, order_number=str(number), items=items, reason=reason)
