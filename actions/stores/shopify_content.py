"""What a Shopify store says to shoppers: its products, policies and pages."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import urljoin

from actions.stores import StorePage, StoreProduct
from actions.stores import shopify_records as records
from actions.stores.calling import persistently
from actions.stores.shopify_api import Api, Json, NotGranted, next_cursor


def products(api: Api, since: datetime | None) -> Iterator[StoreProduct]:
    search = f"updated_at:>'{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}'" if since else None
    for found in _paged(api, "Products", "products", search=search):
        for product in found["products"]["nodes"]:
            currency = found["shop"]["currencyCode"]
            yield records.product(product, [records.variant(each, currency) for each in _variants(api, product)])


def product_count(api: Api) -> int:
    return int(_ask(api, "ProductCount")["productsCount"]["count"])


def pages(api: Api) -> list[StorePage]:
    """Each kind needs a scope of its own, which an app may lack."""
    found: list[StorePage] = []
    with suppress(NotGranted):
        shop = _ask(api, "Policies")["shop"]
        for policy in shop["shopPolicies"]:
            found.append(_page(policy, shop, f"/policies/{policy['type'].lower().replace('_', '-')}"))
    with suppress(NotGranted):
        for answer in _paged(api, "Pages", "pages"):
            published = (page for page in answer["pages"]["nodes"] if page["isPublished"])
            found += [_page(page, answer["shop"], f"/pages/{page['handle']}") for page in published]
    return found


def _page(page: Json, shop: Json, path: str) -> StorePage:
    return StorePage(page["title"], urljoin(shop["primaryDomain"]["url"], path), page["body"] or "")


def _variants(api: Api, product: Json) -> Iterator[Json]:
    page = product["variants"]
    yield from page["nodes"]
    while cursor := next_cursor(page):
        page = _ask(api, "MoreVariants", id=product["id"], after=cursor)["product"]["variants"]
        yield from page["nodes"]


def _paged(api: Api, operation: str, connection: str, **variables: object) -> Iterator[Json]:
    found = _ask(api, operation, **variables)
    yield found
    while cursor := next_cursor(found[connection]):
        found = _ask(api, operation, **variables, after=cursor)
        yield found


def _ask(api: Api, operation: str, **variables: object) -> Json:
    return persistently(lambda: api.query(operation, **variables))
