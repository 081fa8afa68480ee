"""Shopify's Admin API, on loopback. Its pages hold two, so that a client that does not page is found out."""

import json
import re
from decimal import Decimal
from pathlib import Path
from urllib.parse import parse_qsl

import graphql

from tests.standins.stores import Line, Store

SCHEMA = graphql.build_schema(Path(__file__).with_suffix(".graphql").read_text())
APP = {"client_id": "an-app", "client_secret": "its-secret"}
ADDRESS = ("address1", "address2", "city", "provinceCode", "zip")
LOCATION, OTHER_REASON = "gid://shopify/Location/1", "gid://shopify/ReturnReasonDefinition/1"
GATEWAYS = {"card": "Card", "bacs": "Bank transfer"}
NEEDS = {
    "Order": "read_orders",
    "Customer": "read_customers",
    "Product": "read_products",
    "Location": "read_locations",
    "Return": "read_returns",
    "Returnable": "read_returns",
    "shopPolicies": "read_legal_policies",
    "pages": "read_content",
    "returnCreate": "write_returns",
} | dict.fromkeys(("refundCreate", "orderCancel", "orderUpdate"), "write_orders")
NEEDS |= dict.fromkeys(("orderEditBegin", "orderEditCommit"), "write_order_edits")
"""By a type or a field, as the schema's requiredAccess has them."""
OK = {"userErrors": [], "orderCancelUserErrors": []}


def refused(message):
    return dict.fromkeys(OK, ({"message": message},))


def money(amount):
    return {"presentmentMoney": {"amount": str(amount)}}


def paged(nodes, most=2):
    def page(_, first, after=0):
        end = int(after or 0) + min(first, most)
        return {"nodes": nodes[int(after or 0) : end], "pageInfo": {"hasNextPage": end < len(nodes), "endCursor": end}}

    return page


def number_in(gid):
    return int(gid.rpartition("/")[2])


class Shopify(Store):
    def reset(self):
        super().reset()
        self.tokens, self._answered = set(), {}
        self.policies, self.pages = [], []
        self.scopes = ["write_orders", "write_returns", "read_customers", "read_products", "read_locations"]
        self.scopes += ["write_order_edits"]
        self._drafts = {}
        self.version = "2026-10"

    def settings(self):
        return {"shopify_url": self.url} | {f"shopify_{name}": value for name, value in APP.items()}

    def is_write(self, path, body):
        """An edit's draft changes nothing until it is committed."""
        return b'"mutation ' in body and (b"orderEdit" not in body or b"orderEditCommit" in body)

    def throttled(self):
        cost = {"requestedQueryCost": 50, "throttleStatus": {"currentlyAvailable": 45, "restoreRate": 100}}
        return 200, {"errors": [{"extensions": {"code": "THROTTLED"}}], "extensions": {"cost": cost}}

    def answer(self, path, headers, body):
        if path == "/admin/oauth/access_token":
            if dict(parse_qsl(body.decode())) != APP | {"grant_type": "client_credentials"}:
                return 400, {"error": "invalid_client"}
            self.tokens.add(token := f"token-{len(self.tokens)}")
            return 200, {"access_token": token, "expires_in": 86399}
        if headers["X-Shopify-Access-Token"] not in self.tokens:
            return 401, {"errors": "Invalid API key or access token"}
        request = json.loads(body)
        asked = (SCHEMA, request["query"], self._root(), None, request["variables"])
        result = graphql.graphql_sync(*asked, middleware=[self])
        return 200, result.formatted, {"X-Shopify-API-Version": self.version}

    def _root(self):
        shop = {"name": "Wrenfield", "currencyCode": "USD", "primaryDomain": {"url": "https://shop.example"}}
        return {
            "shop": shop | {"shopPolicies": self.policies},
            "pages": paged(self.pages),
            "productsCount": lambda _, limit: {"count": min(len(self.products), limit or len(self.products))},
            "currentAppInstallation": {"accessScopes": [{"handle": scope} for scope in self.scopes]},
            "order": lambda _, id: _order(self.by_id(number_in(id))),
            "orders": self._search,
            "returnableFulfillments": self._returnable,
            "returnReasonDefinitions": lambda _, first, handles: {"nodes": [{"id": OTHER_REASON}]},
            "products": self._products,
            "product": lambda _, id: _product(self.product(number_in(id))),
            "productByIdentifier": self._by_handle,
            "orderEditBegin": self._begin_edit,
            "orderEditAddVariant": self._add_variant,
            "orderEditAddLineItemDiscount": self._add_discount,
            "orderEditSetQuantity": self._set_quantity,
            "orderEditCommit": self._commit_edit,
            "refundCreate": self._refund,
            "orderCancel": self._cancel,
            "orderUpdate": self._readdress,
            "returnCreate": self._return,
        }

    def resolve(self, resolve, parent, info, **arguments):
        """As graphql-core's middleware, it refuses what the app has no scope for."""
        scope = NEEDS.get(info.field_name) or NEEDS.get(info.parent_type.name)
        if scope and not {scope, scope.replace("read_", "write_")} & set(self.scopes):
            raise graphql.GraphQLError(f"Access denied: {scope} is required", extensions={"code": "ACCESS_DENIED"})
        return resolve(parent, info, **arguments)

    def _products(self, info, query=None, **paging):
        changed = self.changed_after(query and re.fullmatch("updated_at:>'(.+)'", query)[1])
        page = paged(changed, self.page_size)(info, **paging)
        return page | {"nodes": [_product(each) for each in page["nodes"]]}

    def _by_handle(self, _, identifier):
        return next((_product(each) for each in self.products if each.handle == identifier["handle"]), None)

    def _begin_edit(self, _, id):
        order = self.by_id(number_in(id))
        if order.shipped_at or order.is_cancelled:
            return refused("The order cannot be edited")
        self._drafts[draft := f"gid://shopify/CalculatedOrder/{len(self._drafts)}"] = (order, [], {})
        return self._staged(draft)

    def _add_variant(self, _, id, variantId, quantity, **__):
        (order, added, _), product = self._drafts[id], self.product(number_in(variantId) // 100)
        line_id = order.number * 10 + len(order.lines) + len(added)
        added.append(Line(line_id, *product.variant(number_in(variantId)), quantity, Decimal(product.price)))
        return self._staged(id) | {"calculatedLineItem": {"id": f"gid://shopify/CalculatedLineItem/{line_id}"}}

    def _add_discount(self, _, id, lineItemId, discount):
        (line,) = (each for each in self._drafts[id][1] if each.id == number_in(lineItemId))
        line.price = round(line.price * (100 - Decimal(discount["percentValue"])) / 100, 2)
        return self._staged(id)

    def _set_quantity(self, _, id, lineItemId, quantity, restock):
        order, _, removed = self._drafts[id]
        if "CalculatedLineItem" not in lineItemId:
            return refused("No such line")
        (line,) = (each for each in order.lines if each.id == number_in(lineItemId))
        removed[line.id] = order.to_ship(line) - quantity
        return self._staged(id)

    def _balance(self, draft):
        """A new line bears the same rate of tax as the first one that is taken off, or as the order's first."""
        order, added, removed = self._drafts[draft]
        first = next((line for line in order.lines if line.id in removed), order.lines[0])
        more = sum(round(line.price * first.price / (first.price - 1), 2) * line.quantity for line in added)
        return more - sum(line.price * removed.get(line.id, 0) for line in order.lines)

    def _staged(self, draft):
        order = self._drafts[draft][0]
        lines = {"nodes": [{"id": f"gid://shopify/CalculatedLineItem/{line.id}"} for line in order.lines]}
        total = money(order.total + order.balance + self._balance(draft))
        return OK | {"calculatedOrder": {"id": draft, "totalPriceSet": total, "lineItems": lines}}

    def _commit_edit(self, _, id, **__):
        if self.is_refusing:
            return refused("The order cannot be edited")
        order, added, removed = self._drafts[id]
        order.balance += self._balance(id)
        order.lines += added
        order.removed |= {line: order.removed.get(line, 0) + off for line, off in removed.items()}
        self.writes.append(("edit", order.number))
        return OK

    def _search(self, info, query, first, after=0, **__):
        """Loosely, as Shopify does."""
        wanted = [json.loads(each).lower() for each in re.findall(r'\w+:("(?:[^"\\]|\\.)*")', query)]
        found = (o for o in self.orders.values() if any(each in f"#{o.number} {o.email}" for each in wanted or [""]))
        return paged([_order(order) for order in found][::-1], 20)(info, first, after)

    def _returnable(self, _, orderId, first):
        order = self.by_id(number_in(orderId))
        lines = [
            {
                "quantity": line.quantity,
                "fulfillmentLineItem": {"id": f"shipped/{line.id}", "lineItem": _line(order, line)},
            }
            for line in order.lines
        ]
        return {"nodes": [{"returnableFulfillmentLineItems": {"nodes": lines}}] if order.shipped_at else []}

    def _refund(self, info, input):
        directive = SCHEMA.get_directive("idempotent")
        key = graphql.get_directive_values(directive, info.field_nodes[0], info.variable_values)["key"]
        if key not in self._answered:
            amount = sum(Decimal(each["amount"]) for each in input["transactions"])
            items = {number_in(each["lineItemId"]): each["quantity"] for each in input["refundLineItems"]}
            cancelled = [each for each in input["refundLineItems"] if each["restockType"] == "CANCEL"]
            if any(each.get("locationId") != LOCATION for each in cancelled):
                return refused("A location is needed to restock")
            if not (made := self.refund(self.by_id(number_in(input["orderId"])), amount, input["note"], items)):
                return refused("The refund was declined")
            made.taken_off = {number_in(each["lineItemId"]): each["quantity"] for each in cancelled}
            made.shipping = Decimal(input.get("shipping", {}).get("amount", 0))
            self._answered[key] = made
        return OK | {"refund": _refund(self._answered[key])}

    def _cancel(self, _, orderId, staffNote, refundMethod, **__):
        order = self.by_id(number_in(orderId))
        if self.is_refusing or order.is_cancelled or order.shipped_at:
            return refused("The order cannot be canceled")
        order.is_cancelled = True
        self.writes.append(("cancel", order.number))
        if order.is_paid and refundMethod["originalPaymentMethodsRefund"]:
            self.refund(order, order.total - order.refunded, staffNote, {})
        return OK

    def _readdress(self, _, input):
        order, to = self.by_id(number_in(input["id"])), input["shippingAddress"]
        if self.is_refusing or not to.get("lastName"):
            return refused("Enter a last name")
        order.move_to(tuple(to[part] or "" for part in (*ADDRESS, "countryCode")))
        self.writes.append(("address", order.number))
        return OK

    def _return(self, _, returnInput):
        if self.is_refusing:
            return refused("It cannot be returned")
        order = self.by_id(number_in(returnInput["orderId"]))
        order.returns.append(returnInput | {"returnLineItems": {"nodes": returnInput["returnLineItems"]}})
        self.writes.append(("return", order.number))
        return OK


def _order(order):
    settled = sum(refund.amount for refund in order.refunds if not (refund.is_pending or refund.has_failed))
    sale = {"id": "payment/1", "kind": "SALE", "status": "SUCCESS" if order.is_paid else "PENDING"}
    sale |= {"manualPaymentGateway": order.gateway == "bacs", "formattedGateway": GATEWAYS[order.gateway]}
    payment = {"gateway": order.gateway, "parentTransaction": sale}
    payment |= {"maximumRefundableSet": money(order.total - order.refunded)}
    paid = {"VOIDED": order.is_voided, "REFUNDED": settled == order.total, "PAID": order.is_paid, "PENDING": True}
    sent = {"FULFILLED": order.shipped_at, "IN_PROGRESS": order.is_with_warehouse, "UNFULFILLED": True}

    def suggested(_, refundLineItems=(), **__):
        lines = [{"lineItem": {"id": each["lineItemId"]}, "location": {"id": LOCATION}} for each in refundLineItems]
        shipping = {"maximumRefundableSet": money(order.shipping - sum(each.shipping for each in order.refunds))}
        return {"suggestedTransactions": [payment], "refundLineItems": lines, "shipping": shipping}

    return {
        "createdAt": order.placed_at.isoformat(),
        "transactions": [sale],
        "id": f"gid://shopify/Order/{order.id}",
        "name": f"#{order.number}",
        "email": order.email,
        "customer": {"id": f"gid://shopify/Customer/{order.customer}"},
        "cancelledAt": "2026-12-01T00:00:00Z" if order.is_cancelled else None,
        "displayFinancialStatus": next(name for name, holds in paid.items() if holds),
        "displayFulfillmentStatus": next(name for name, holds in sent.items() if holds),
        "taxesIncluded": False,
        "edited": bool(order.removed or order.balance),
        "presentmentCurrencyCode": "USD",
        "totalReceivedSet": money(order.total * order.is_paid),
        "originalTotalPriceSet": money(order.total),
        "totalPriceSet": money(order.recalculated(order.total) + order.balance),
        "totalRefundedSet": money(settled),
        "shippingAddress": dict(zip((*ADDRESS, "countryCodeV2"), order.address, strict=True), lastName="Shopper"),
        "fulfillments": [_parcel(order, *each) for each in zip(order.tracking_numbers(), order.parcels, strict=False)],
        "refunds": [_refund(refund) for refund in order.refunds],
        "returns": {"nodes": order.returns},
        "lineItems": paged([_line(order, line) for line in order.lines]),
        "suggestedRefund": suggested,
    }


def _parcel(order, number, parcel):
    return {
        "status": "SUCCESS",
        "displayStatus": parcel.status,
        "createdAt": order.shipped_at.isoformat(),
        "deliveredAt": parcel.delivered_at and parcel.delivered_at.isoformat(),
        "estimatedDeliveryAt": parcel.expected_at and parcel.expected_at.isoformat(),
        "trackingInfo": [{"company": "UPS", "number": number, "url": f"https://carrier.example/{number}"}],
    }


def _line(order, line):
    return {
        "id": f"gid://shopify/LineItem/{line.id}",
        "name": line.name,
        "sku": line.sku,
        "refundableQuantity": line.quantity - order.returned(line),
        "discountedUnitPriceAfterAllDiscountsSet": money(line.price - 1),
        "taxLines": [{"priceSet": money((order.recalculated(line.price) - line.price + 1) * line.quantity)}],
        "quantity": line.quantity,
        "unfulfilledQuantity": order.to_ship(line),
    }


def _refund(refund):
    status = "FAILURE" if refund.has_failed else "PENDING" if refund.is_pending else "SUCCESS"
    payment = {"status": status, "amountSet": money(refund.amount)}
    return {"note": refund.note, "transactions": {"nodes": [payment]}}


def _product(product):
    sold = {"price": product.price, "availableForSale": product.is_in_stock, "inventoryPolicy": "DENY"}
    sizes = product.sizes or ["Default Title"]
    return {
        "id": f"gid://shopify/Product/{product.id}",
        "updatedAt": product.updated_at.isoformat(),
        "handle": product.handle,
        "title": product.title,
        "vendor": "",
        "productType": "",
        "tags": product.tags,
        "status": "ACTIVE" if product.is_public else "DRAFT",
        "publishedAt": "2026-01-01T00:00:00Z",
        "descriptionHtml": "<p>Made in Portugal.</p>",
        "variants": paged([sold | _variant(product, place, size) for place, size in enumerate(sizes)]),
    }


def _variant(product, place, size):
    own = {"id": f"gid://shopify/ProductVariant/{product.id * 100 + place}"}
    return own | {"selectedOptions": [{"name": "Size", "value": size}]}
