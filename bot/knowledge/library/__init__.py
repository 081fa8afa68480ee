"""Put documents into the database: all of them or none, and unseen until they are whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from actions.stores import order_number
from bot.core.database import Database, take_lock
from bot.core.headings import with_heading
from bot.core.profile import change_profile
from bot.knowledge import import_choices, subjects, vectors
from bot.knowledge.importers import sections, sites
from bot.knowledge.library import imported_replies, pruning, replacing, shop_details, stored
from bot.knowledge.library.import_reports import Report, fingerprints, report_on
from bot.knowledge.records import (
    Document,
    OrderRecord,
    PageRecord,
    ProductRecord,
    Progress,
    TextLine,
    Unreadable,
    no_progress,
)
from bot.knowledge.sources import product_name
from bot.runtime import SHIPPED, Encoders
from bot.teaching import outdated, recalls, review
from models.base import now
from models.knowledge import Generation, Passage, Product, Variant, WebSource
from models.orders import ErasedAddress, Order, OrderLine

FLIP_LOCK = 0xF119
ABANDONED_AFTER = timedelta(days=1)
BATCH = 200


def import_documents(
    db: Database,
    documents: Sequence[Document],
    *,
    dry_run: bool = False,
    progress: Progress = no_progress,
    encoders: Encoders = SHIPPED,
    currency: str = "",
) -> list[Report]:
    """Returns a report for each document. `currency` sets the shop's own, along with them."""
    with db.read() as session:
        documents = imported_replies.fitting(session, [replacing.named(session, each) for each in documents])
        held = set(session.scalars(select(Generation.document).where(Generation.live)))
    _refuse_if_unfit(documents)
    embedder, banners = encoders.embedder(), _banners(documents)
    every = [*documents, *banners]
    new_texts = [vectors.missing(db, _texts(document), embedder) for document in every]
    with db.read() as session:
        reports = [report_on(session, document, len(new)) for document, new in zip(every, new_texts, strict=True)]
    if not dry_run:
        vectors.store(db, list(dict.fromkeys(text for texts in new_texts for text in texts)), embedder, progress)
        _read_the_pages(db, every, encoders, progress)
        # A page that is left out is listed with its reason, unless an earlier one of its name has something to say.
        kept = [pair for pair in zip(every, reports, strict=True) if not (pair[0].is_left_out and pair[0].name in held)]
        staged = [_stage(db, document, report) for document, report in kept]
        doubts = review.doubts(db, [(generation.document, generation.id) for generation in staged], encoders)
        lines = outdated.find(db, [each.document for each in staged], [each.id for each in staged])
        _flip(db, staged, [document for document, _ in kept], doubts, lines, currency)
        pruning.prune(db, embedder)
    return reports[: len(documents)]


def import_if_changed(db: Database, document: Document) -> None:
    """A new generation makes every server rebuild its index."""
    with db.read() as session:
        has_changed = fingerprints(document) != stored.fingerprints(session, document.name)
    if has_changed:
        import_documents(db, [document])


def _refuse_if_unfit(documents: Sequence[Document]) -> None:
    if twice := [name for name, count in Counter(document.name for document in documents).items() if count > 1]:
        raise Unreadable(f"{twice[0]}: two files have this name, and one would replace the other. Rename one.")
    if documents and all(document.is_left_out for document in documents):
        raise Unreadable(f"There is nothing to import. {documents[0].skipped[0]}.")


def _banners(documents: Sequence[Document]) -> list[Document]:
    """Every saved page of a site has its banner and footer. They are one document, so that the latest import's hold."""
    by_site: dict[str, list[PageRecord]] = defaultdict(list)
    for page in (page for document in documents if not document.fetched for page in document.pages):
        by_site[sections.site_of(page.url) or "your site"].append(page)
    found = {site: sites.banner_and_footer(pages) for site, pages in by_site.items()}
    return [Document(f"Banner and footer of {site}", "HTML", pages=[page]) for site, page in found.items() if page]


def remove_document(db: Database, name: str, encoders: Encoders = SHIPPED) -> None:
    doubts = review.doubts(db, [(name, None)], encoders)
    lines = outdated.find(db, [name])
    with db.write() as session:
        recalls.withdraw_imported(session, lines)
        session.execute(delete(Generation).where(Generation.live, Generation.document == name))
        session.execute(delete(WebSource).where(WebSource.address == name))
        imported_replies.store(session, name, [])
        review.flag(session, doubts)
        shop_details.update(session)
    pruning.prune(db, encoders.embedder())


def _texts(document: Document) -> Iterator[str]:
    for product in document.products:
        yield product_name(product.title, product.category)
    for lines in [product.lines for product in document.products] + [page.lines for page in document.pages]:
        yield from (with_heading(line.heading, line.text) for line in lines)


def _read_the_pages(db: Database, documents: Sequence[Document], encoders: Encoders, progress: Progress) -> None:
    """Find which everyday questions each line answers, so that no shopper waits for it."""
    lines = [line for document in documents for page in document.pages for line in page.lines]
    if texts := [with_heading(line.heading, line.text) for line in lines]:
        reader = subjects.PageReader(encoders)
        vectors.store(db, vectors.missing(db, texts, reader), reader, progress)


def _stage(db: Database, document: Document, report: Report) -> Generation:
    generation = Generation(
        document=document.name,
        format=document.format,
        fingerprints=fingerprints(document),
        report=asdict(report),
        currency=document.currency,
    )
    with db.write() as session:
        session.add(generation)
    # Many short transactions, because on SQLite each one holds up every shopper's message.
    for products in vectors.batches(document.products, BATCH):
        with db.write() as session:
            _add_products(session, generation.id, products)
    for pages in vectors.batches(document.pages, BATCH):
        with db.write() as session:
            _add(
                session,
                Passage,
                [row for p in pages for row in _passages(generation.id, None, p.title, p.url, p.lines)],
            )
    for orders in vectors.batches(document.orders, BATCH):
        with db.write() as session:
            erased = {each.digest: each.erased_at for each in session.scalars(select(ErasedAddress))}
            _add_orders(session, generation.id, [_unless_erased(order, erased) for order in orders])
    return generation


def _add_products(session: Session, generation_id: int, products: Sequence[ProductRecord]) -> None:
    rows = [
        {name: value for name, value in vars(product).items() if name not in ("variants", "lines")}
        | {"generation_id": generation_id}
        for product in products
    ]
    ids = dict(session.execute(insert(Product).returning(Product.handle, Product.id), rows).all())
    _add(session, Variant, [vars(v) | {"product_id": ids[p.handle]} for p in products for v in p.variants])
    _add(
        session, Passage, [row for p in products for row in _passages(generation_id, p.handle, p.title, p.url, p.lines)]
    )


def _passages(
    generation_id: int, product: str | None, title: str, url: str, lines: list[TextLine]
) -> list[dict[str, Any]]:
    shared = {"generation_id": generation_id, "product": product, "title": title, "url": url}
    return [shared | vars(line) | {"links": [[link.text, link.url] for link in line.links]} for line in lines]


def _add(session: Session, table: type[Passage | Variant | OrderLine], rows: list[dict[str, Any]]) -> None:
    if rows:
        session.execute(insert(table).execution_options(render_nulls=True), rows)


def _unless_erased(order: OrderRecord, erased: dict[str, datetime]) -> OrderRecord:
    """A shopper who has ordered again since keeps the new order."""
    erased_at = erased.get(vectors.digest(order.email))
    return replace(order, email="", address={}) if erased_at and (order.placed_at or erased_at) <= erased_at else order


def _add_orders(session: Session, generation_id: int, orders: Sequence[OrderRecord]) -> None:
    rows = [
        {name: value for name, value in vars(order).items() if name != "lines"}
        | {"generation_id": generation_id, "number": order_number(order.name)}
        for order in orders
    ]
    adding = insert(Order).execution_options(render_nulls=True).returning(Order.id, sort_by_parameter_order=True)
    stored_as = zip(session.scalars(adding, rows), orders, strict=True)
    _add(session, OrderLine, [vars(line) | {"order_id": key} for key, order in stored_as for line in order.lines])


def _flip(
    db: Database,
    staged: list[Generation],
    documents: Sequence[Document],
    doubts: dict[int, str],
    lines: outdated.Outdated,
    currency: str,
) -> None:
    withdrawn = [handle for document in documents for handle in document.withdrawn]
    with db.write() as session:
        take_lock(session, FLIP_LOCK)
        replaced = Generation.live & Generation.document.in_([generation.document for generation in staged])
        old = session.scalars(update(Generation).where(replaced).values(live=False).returning(Generation.id)).all()
        earlier = select(Generation.id).where(Generation.live)
        for handles in vectors.batches(withdrawn, 5000):
            session.execute(delete(Product).where(Product.handle.in_(handles), Product.generation_id.in_(earlier)))
            session.execute(delete(Passage).where(Passage.product.in_(handles), Passage.generation_id.in_(earlier)))
        session.execute(update(Generation).where(Generation.id.in_([g.id for g in staged])).values(live=True))
        review.flag(session, doubts)
        recalls.withdraw_imported(session, lines)
        for document in documents:
            imported_replies.store(session, document.name, document.macros)
            _remember_how_it_was_read(session, document)
        shop_details.update(session, documents)
        if currency:
            change_profile(session, currency=currency)
    with db.write() as session:
        abandoned = ~Generation.live & (Generation.created_at < now() - ABANDONED_AFTER)
        session.execute(delete(Generation).where(Generation.id.in_(old) | abandoned))


def _remember_how_it_was_read(session: Session, document: Document) -> None:
    for columns in document.column_maps:
        import_choices.remember(session, columns)
    if fetched := document.fetched:
        session.merge(WebSource(address=document.name, **vars(fetched), tried_at=now(), fresh_at=now(), error=None))
