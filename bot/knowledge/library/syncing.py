"""Keep the catalogue and the pages in step with a live store."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import update

from actions.stores import Store, StorePage, StoreProduct
from bot.core.database import Database
from bot.knowledge.importers import categories, cutting, markup, pages, sections
from bot.knowledge.importers.links import safe_url
from bot.knowledge.library import import_if_changed, stored
from bot.knowledge.records import Document, PageRecord, ProductRecord, VariantRecord
from models.base import now
from models.knowledge import Generation
from models.settings import Setting

MISSES_ALLOWED = 3
FULL_PASS_EVERY = timedelta(hours=12)
"""For what changes no product's date, such as a tax rate."""
A_MOMENT = timedelta(seconds=2)
BOOKMARK = "synced products"


class Bookmark(BaseModel):
    """Where the last sync got to."""

    store: str
    full_pass_at: datetime
    since: datetime | None = None
    handles: dict[str, str] = {}
    """Of every product, drafts too, by its id in the store."""


def sync(db: Database, store: Store, every: timedelta) -> None:
    """All of the changes or none of them, so a store that fails half-way empties no shelf."""
    name, started = f"The {store.name} store", now()
    bookmark = _sync_changes(db, store, name, started) or _sync_all(db, store, name, started)
    with db.write() as session:
        session.merge(Setting(name=BOOKMARK, value=bookmark.model_dump(mode="json")))
        fresh_until = started + every * MISSES_ALLOWED
        session.execute(update(Generation).where(Generation.document == name).values(fresh_until=fresh_until))
    _sync_pages(db, store)


def _sync_changes(db: Database, store: Store, name: str, started: datetime) -> Bookmark | None:
    """None if it takes a full pass."""
    with db.read() as session:
        row, is_there = session.get(Setting, BOOKMARK), bool(stored.fingerprints(session, name))
    last = Bookmark.model_validate(row.value) if row and is_there else None
    if not last or last.store != store.name or not timedelta() <= started - last.full_pass_at < FULL_PASS_EVERY:
        return None
    changed = list(store.products(last.since))
    bookmark = _moved_on(last, changed, started)
    if len(bookmark.handles) != store.product_count():  # Some product has been deleted.
        return None
    if changed:
        outdated = {last.handles.get(product.id) for product in changed} | {product.handle for product in changed}
        with db.read() as session:
            others = [product for product in stored.products(session, name) if product.handle not in outdated]
        import_if_changed(db, _catalogue(name, store, others, changed))
    return bookmark


def _sync_all(db: Database, store: Store, name: str, started: datetime) -> Bookmark:
    products = list(store.products())
    import_if_changed(db, _catalogue(name, store, [], products))
    return _moved_on(Bookmark(store=store.name, full_pass_at=started), products, started)


def _moved_on(last: Bookmark, products: Sequence[StoreProduct], started: datetime) -> Bookmark:
    """By the store's own clock, but never past the start: a product may have changed just after it was fetched."""
    newest = max((product.updated_at for product in products), default=None)
    since = min(newest, started - A_MOMENT) if newest else last.since
    return last.model_copy(update={"since": since, "handles": last.handles | {p.id: p.handle for p in products}})


def _catalogue(name: str, store: Store, others: list[ProductRecord], fetched: Sequence[StoreProduct]) -> Document:
    latest = {product.handle: product for product in fetched}.values()
    products = [*others, *(_record(product) for product in latest if product.is_public)]
    return Document(name, store.name, products, withdrawn=[each.handle for each in latest if not each.is_public])


def _record(product: StoreProduct) -> ProductRecord:
    url = safe_url(product.url)
    return ProductRecord(
        handle=product.handle,
        title=product.title,
        brand=product.brand,
        category=categories.of(product.title, product.category, product.tags),
        tags=product.tags,
        attributes={},
        url=url,
        image=safe_url(product.image),
        variants=[
            VariantRecord(**vars(each), sale_starts=None, sale_ends=None, quantity=None) for each in product.variants
        ],
        lines=cutting.lines_of(markup.parse(product.title, f"<div>{product.html}</div>"), url),
    )


def _sync_pages(db: Database, store: Store) -> None:
    read = [_page(page) for page in store.pages() if sections.of(page.url) is not sections.Section.LEGAL]
    skipped = [
        f"{page.url}: its text is in the theme. Import the shop's address too" for page in read if not page.lines
    ]
    kept = [page for page in read if page.lines]
    import_if_changed(db, Document(f"The {store.name} store's pages", store.name, pages=kept, skipped=skipped))


def _page(page: StorePage) -> PageRecord:
    url = safe_url(page.url)
    lines = cutting.lines_of(markup.parse(page.url, f"<div>{page.html}</div>"), url)
    return PageRecord(page.title, url, pages.under(page.title, lines))
