"""A live document, read back as the records that were imported."""

from collections import defaultdict
from dataclasses import fields, replace
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.knowledge.records import PageRecord, ProductRecord, TextLine, VariantRecord
from bot.knowledge.sources import line_of
from models.knowledge import Generation, Passage, Product


def fingerprints(session: Session, document: str) -> dict[str, str]:
    return session.scalar(select(Generation.fingerprints).where(Generation.live, Generation.document == document)) or {}


def pages(session: Session, document: str) -> list[PageRecord]:
    lines: dict[tuple[str, str], list[TextLine]] = defaultdict(list)
    for passage in _passages(session, document, Passage.product.is_(None)):
        lines[passage.title, passage.url].append(line_of(passage))
    return [PageRecord(title, url, own) for (title, url), own in lines.items()]


def products(session: Session, document: str) -> list[ProductRecord]:
    lines: dict[str | None, list[TextLine]] = defaultdict(list)
    for passage in _passages(session, document, Passage.product.is_not(None)):
        lines[passage.product].append(line_of(passage))
    live = select(Product).join(Generation).where(Generation.live, Generation.document == document)
    return [_record(product, lines[product.handle]) for product in session.scalars(live.order_by(Product.id))]


def _passages(session: Session, document: str, which: ColumnElement[bool]) -> list[Passage]:
    live = select(Passage).join(Generation).where(Generation.live, Generation.document == document, which)
    return list(session.scalars(live.order_by(Passage.id)))


def _record(product: Product, lines: list[TextLine]) -> ProductRecord:
    variants = [VariantRecord(**_columns(variant, VariantRecord)) for variant in product.variants]
    return replace(ProductRecord(**_columns(product, ProductRecord)), variants=variants, lines=lines)


def _columns(row: object, record: Any) -> dict[str, Any]:
    return {field.name: getattr(row, field.name, None) for field in fields(record)}
