"""WooCommerce's REST API, on loopback. It has no idempotency keys, and its pages hold two."""

import base64
import json
import math
from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit

from tests.standins.stores import Line, Store

KEY, SECRET = "ck_test", "cs_test"
REFUSED = "woocommerce_rest_cannot_create_order_refund"
GATEWAYS = {"card": "Card", "bacs": "Bank transfer", "invoice": "Invoice"}
"""Only the first can send money back."""
SHIPPING, TAX_RATE = 1, 7
"""The ids of every order's shipping line, and of the tax that makes up a fifth of each sum."""
ADDRESS = ("address_1", "address_2", "city", "state", "postcode", "country")


def paged(records, query, most=2):
    size = min(int(query.get("per_page", 10)), most)
    start = size * (int(query.get("page", 1)) - 1)
    totals = {"X-WP-Total": str(len(records)), "X-WP-TotalPages": str(math.ceil(len(records) / size))}
    return 200, records[start : start + size], totals


class WooCommerce(Store):
    def reset(self):
        super().reset()
        self.strips_authorization, self.paths = False, []
        self.options = {"calc_taxes": "no", "default_country": "DE:BE", "store_postcode": "10115", "store_city": ""}
        self.tax_options = {"prices_include_tax": "no", "tax_display_shop": "excl"}
        self.rates = []

    def settings(self):
        return {"woocommerce_url": self.url, "woocommerce_key": KEY, "woocommerce_secret": SECRET}

    def is_write(self, path, body):
        return bool(body)

    def throttled(self):
        return 429, b"Too many requests", {"Retry-After": "0.05"}

    def answer(self, path, headers, body):
        self.paths.append(path)
        address = urlsplit(path)
        query = dict(parse_qsl(address.query))
        key, secret = query.get("consumer_key"), query.get("consumer_secret")
        if not key and headers["Authorization"] and not self.strips_authorization:
            key, secret = base64.b64decode(headers["Authorization"].split()[1]).decode().split(":")
        if (key, secret) != (KEY, SECRET):
            return 401, {"code": f"woocommerce_rest_{'authentication_error' if key == KEY else 'cannot_view'}"}
        match address.path.removeprefix("/wp-json/").removeprefix("wc/v3/").split("/"):
            case ["settings", group]:
                options = self.tax_options if group == "tax" else self.options
                return 200, [{"id": f"woocommerce_{name}", "value": value} for name, value in options.items()]
            case ["taxes"]:
                usual = {"state": "", "postcodes": [], "cities": [], "priority": 1, "compound": False}
                return paged([usual | {"class": "standard"} | rate for rate in self.rates], query)
            case ["payment_gateways", gateway]:
                return 200, {"method_supports": ["products", "refunds"] if gateway == "card" else ["products"]}
            case ["wc-shipment-tracking", "v3", "orders", order_id, "shipment-trackings"]:
                links = {n: f"https://carrier.example/{n}" for n in self.by_id(order_id).tracking_numbers()}
                return 200, [{"tracking_number": n, "tracking_link": link} for n, link in links.items()]
            case ["data", "currencies", "current"]:
                return 200, {"code": "USD"}
            case ["products"]:
                status, page, totals = paged(self.changed_after(query.get("modified_after")), query, self.page_size)
                return status, [_product(each) for each in page], totals
            case ["products", product_id, "variations"]:
                product = self.product(product_id)
                sizes = [
                    {"attributes": [{"name": "Size", "option": size}], "tax_class": "parent"} for size in product.sizes
                ]
                ids = [{"id": product.id * 100 + place} for place in range(len(sizes))]
                return paged([_product(product) | size | own for size, own in zip(sizes, ids, strict=True)], query)
            case ["orders"]:
                wanted = query.get("search", "").lower()
                return 200, [_order(o) for o in self.orders.values() if wanted in f"{o.number} {o.email}"][::-1]
            case ["orders", order_id, *_] if not self.by_id(order_id):
                return 404, {"code": "woocommerce_rest_shop_order_invalid_id"}
            case ["orders", order_id]:
                return self._update(self.by_id(order_id), json.loads(body or "{}"))
            case ["orders", order_id, "refunds"] if body:
                return self._refund(self.by_id(order_id), json.loads(body))
            case ["orders", order_id, "refunds"]:
                return paged([_refund(refund) for refund in self.by_id(order_id).refunds], query)
        return 404, {"code": "rest_no_route"}

    def _update(self, order, changes):
        if changes and self.is_refusing:
            return 400, {"code": "rest_invalid_param", "message": "Invalid parameter"}
        if changes.get("status") == "cancelled" and not order.is_cancelled:
            order.is_cancelled = True
            self.writes.append(("cancel", order.number))
        if "shipping" in changes:
            order.move_to(tuple(changes["shipping"][part] for part in ADDRESS))
            order.meta = changes.get("meta_data", order.meta)
            self.writes.append(("address", order.number))
        for line in changes.get("line_items", []):
            self._edit(order, line)
        if "line_items" in changes:
            self.writes.append(("edit", order.number))
        return 200, _order(order)

    def _edit(self, order, line):
        if "id" in line:
            order.lines = [each for each in order.lines if each.id != line["id"] or line["quantity"]]
            return
        names = self.product(line["product_id"]).variant(line["variation_id"])
        price = round(Decimal(line["total"]) * 5 / 4 / line["quantity"], 2)
        order.lines.append(Line(line["variation_id"] + 90_000, *names, line["quantity"], price, line["product_id"]))

    def _refund(self, order, asked):
        if asked["api_refund"] and order.gateway != "card":
            return 500, {"code": REFUSED, "message": "Das Zahlungsportal unterstützt keine Rückerstattungen."}
        items = {line["id"]: line["quantity"] for line in asked["line_items"] if line["quantity"]}
        if made := self.refund(order, Decimal(asked["amount"]), asked["reason"], items):
            made.taken_off = items
            for line in asked["line_items"]:
                taxes = {each["id"]: Decimal(each["refund_total"]) for each in line.get("refund_tax", [])}
                made.booked[line["id"]] = Decimal(line.get("refund_total", 0)), taxes.get(TAX_RATE, 0)
            return 201, _refund(made)
        return 500, {"code": REFUSED, "message": "The refund was declined"}


def _order(order):
    states = {
        "cancelled": order.is_cancelled,
        "refunded": order.refunded == order.total,
        "completed": order.shipped_at,
        "processing": order.is_paid,
        "pending": True,
    }
    parcels = [{"tracking_provider": "UPS", "tracking_number": number} for number in order.tracking_numbers()]
    return {
        "id": order.id,
        "number": str(order.number),
        "status": next(name for name, holds in states.items() if holds),
        "currency": "USD",
        "prices_include_tax": False,
        "total": str(order.recalculated(order.total)),
        "customer_id": order.customer,
        "billing": {"email": order.email},
        "shipping": dict(zip(ADDRESS, order.address, strict=True)),
        "payment_method": order.gateway,
        "payment_method_title": GATEWAYS[order.gateway],
        "date_created_gmt": f"{order.placed_at:%Y-%m-%dT%H:%M:%S}",
        "date_paid_gmt": "2026-11-01T00:00:00" if order.is_paid else None,
        "date_completed_gmt": order.shipped_at and f"{order.shipped_at:%Y-%m-%dT%H:%M:%S}",
        "refunds": [{"total": str(-refund.amount)} for refund in order.refunds],
        "meta_data": order.meta + ([{"key": "_wc_shipment_tracking_items", "value": parcels}] if parcels else []),
        "line_items": [
            vars(line) | _sums(order.recalculated(line.price * line.quantity)) | {"price": 0.0} for line in order.lines
        ],
        "shipping_lines": [{"id": SHIPPING} | _sums(order.shipping)],
        "fee_lines": [],
    }


def _sums(gross):
    tax = round(gross / 5, 2)
    net = dict.fromkeys(("total", "subtotal"), str(gross - tax)) | {"tax_class": ""}
    return net | {"total_tax": str(tax), "taxes": [{"id": TAX_RATE, "total": str(tax)}]}


def _refund(refund):
    return {
        "amount": str(refund.amount),
        "reason": refund.note,
        "refunded_payment": not refund.is_pending,
        "line_items": [
            {"quantity": -quantity, "meta_data": [{"key": "_refunded_item_id", "value": str(line)}]}
            for line, quantity in refund.items.items()
        ],
    }


def _product(product):
    return {
        "id": product.id,
        "date_modified_gmt": f"{product.updated_at:%Y-%m-%dT%H:%M:%S}",
        "slug": product.handle,
        "name": product.title,
        "status": "publish" if product.is_public else "draft",
        "catalog_visibility": "visible",
        "permalink": f"https://shop.example/product/{product.handle}",
        "description": "<p>Made in Portugal.</p>",
        "short_description": "",
        "sku": "",
        "price": product.price,
        "regular_price": product.price,
        "on_sale": False,
        "tax_status": "taxable",
        "tax_class": product.tax_class,
        "stock_status": "instock" if product.is_in_stock else "outofstock",
        "variations": list(range(len(product.sizes))),
        "tags": [{"name": tag} for tag in product.tags],
        "categories": [],
        "images": [],
        "attributes": [],
    }
