"""What the bot knows, for a manager to browse."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from bot.core.profile import load_profile
from bot.knowledge.library.import_reports import MOST_EXTRAS, Report
from bot.knowledge.sources import Source, from_passage
from models.knowledge import Generation, Passage, Product, Upload, Variant, WebSource
from models.lessons import Correction


@dataclass(frozen=True)
class Shelved:
    """One imported file or address."""

    id: int
    name: str
    format: str
    holds: str
    imported_at: datetime
    report: Report | None
    fresh_at: datetime | None
    """For an address, when it was last fetched whole."""
    error: str | None


@dataclass(frozen=True)
class KnowledgeEntry:
    """A product or a page."""

    title: str
    product: str | None
    document: str


@dataclass(frozen=True)
class Quotable:
    id: int
    source: Source
    correction: str | None


def documents(session: Session) -> list[Shelved]:
    shelved, addresses = [], {each.address: each for each in session.scalars(select(WebSource))}
    for generation in session.scalars(select(Generation).where(Generation.live).order_by(Generation.document)):
        kinds = [name.partition(" ")[0] for name in generation.fingerprints]
        holds = ", ".join(
            f"{kinds.count(kind):,} {kind}{'s' * (kinds.count(kind) > 1)}" for kind in dict.fromkeys(kinds)
        )
        report, source = Report(**generation.report) if generation.report else None, addresses.get(generation.document)
        about = (generation.id, generation.document, generation.format, holds, generation.created_at, report)
        shelved.append(Shelved(*about, source.fresh_at if source else None, source.error if source else None))
    return shelved


def extra_fields(session: Session) -> dict[str, str]:
    """Each with an example."""
    live = select(Product.extras).join(Generation).where(Generation.live).order_by(Product.id.desc())
    found = {name: value[:80] for extras in session.scalars(live) for name, value in extras.items()}
    return dict(sorted(found.items())[:MOST_EXTRAS])


def is_empty(session: Session) -> bool:
    return session.scalar(select(Generation.id).where(Generation.live).limit(1)) is None


def lacks_a_currency(session: Session) -> bool:
    unnamed = select(Variant.id).where(Variant.currency.is_(None), Variant.price.is_not(None))
    return not load_profile(session).quoted_currency and session.scalar(unnamed.limit(1)) is not None


def latest_uploads(session: Session) -> Sequence[Upload]:
    return session.scalars(select(Upload).order_by(Upload.id.desc()).limit(8)).all()


def entries(session: Session, search: str, document: str, count: int, skip: int) -> list[KnowledgeEntry]:
    """The products and pages of a document, or of all, whose title or text has the words searched for."""
    live = (Generation.live, *([Generation.document == document] if document else []))
    has_words = or_(*(column.icontains(search, autoescape=True) for column in (Passage.title, Passage.text)))
    by_text = select(Passage.title, Passage.product, Generation.document).join(Generation).where(*live, has_words)
    by_title = select(Product.title, Product.handle, Generation.document).join(Generation)
    both = by_text.union(by_title.where(*live, Product.title.icontains(search, autoescape=True))).subquery()
    ordered = select(both).order_by(func.lower(both.c.title), both.c.product, both.c.document)
    return [KnowledgeEntry(*row) for row in session.execute(ordered.limit(count).offset(skip))]


def lines(session: Session, entry: KnowledgeEntry) -> list[Quotable]:
    place = (
        Passage.product == entry.product
        if entry.product
        else Passage.product.is_(None) & (Passage.title == entry.title)
    )
    own = select(Passage).join(Generation).where(Generation.live, Generation.document == entry.document, place)
    sources = {passage.id: from_passage(passage) for passage in session.scalars(own.order_by(Passage.id))}
    corrected = select(Correction.passage, Correction.text).where(
        Correction.product.is_not_distinct_from(entry.product)
    )
    wording = dict(session.execute(corrected).all())
    return [Quotable(number, source, wording.get(source.key)) for number, source in sources.items()]


def product_titles(session: Session, limit: int = 2000) -> dict[str, str]:
    live = select(Product.handle, Product.title).join(Generation).where(Generation.live)
    return dict(session.execute(live.order_by(Product.title).limit(limit)).all())
