"""A table that no layout knows: what is missing from it, a guess at its columns, and a manager's word on them."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice

from bot.core.text import singular, words
from bot.knowledge.importers import cells
from bot.knowledge.importers.articles import QUESTIONS
from bot.knowledge.importers.catalogues import SPREADSHEET
from bot.knowledge.importers.catalogues.spreadsheet import OTHER_PRICES, STOCK, may_mean
from bot.knowledge.importers.conventions import ColumnMap
from bot.knowledge.importers.limits import MOST_COLUMNS
from bot.knowledge.importers.table import HEADER_WITHIN, Layout, Table, is_internal, spaced, tidy
from bot.knowledge.records import Unmapped, Unreadable

OTHER = "other"
MEANINGS = {
    "name": "title",
    "price": "price",
    "description": "description",
    "sku": "sku",
    "currency": "currency",
    "visible": "published",
    "hidden": "draft",
    "status": "status",
    "stock": "quantity",
    "in_stock": "availability",
    "sale_price": "sale_price",
    "on_sale": "on_sale",
    "sale_starts": "sale_starts",
    "sale_ends": "sale_ends",
    "was_price": "compare_at",
    "discount": "discount",
    "discount_percent": "discount_percent",
    "discount_amount": "discount_amount",
    "size": "size",
    "colour": "color",
    "variant": "variant",
    **{f"option_{n}_{part}": f"{field}{n}" for n in "123" for part, field in (("name", "option"), ("value", "value"))},
    "summary": "summary",
    "brand": "brand",
    "category": "category",
    "tags": "tags",
    "handle": "handle",
    "url": "url",
    "image": "image",
    "question": "question",
    "answer": "answer",
    OTHER: "",
}
"""What a manager may say that a column holds, each with its field in a layout."""
MEANING_OF = {field: meaning for meaning, field in MEANINGS.items()}
ELSEWHERE = {
    "name": "nom naam nombre nome navn namn nazwa artikel produkt produit producto prodotto bezeichnung article",
    "price": " ".join(sorted(OTHER_PRICES)),
    "description": "beschreibung descripción descrizione descrição beschrijving omschrijving opis",
    "stock": "bestand lager voorraad existencias estoque menge quantité",
    "visible": "sichtbar aktiv actif activo attivo zichtbaar widoczny",
    "currency": "währung devise moneda valuta waluta",
}
"""Headers that are good enough for a guess that a person then checks."""
LIKELY = Layout("", {meaning: "|".join(headers.split()) for meaning, headers in ELSEWHERE.items()}, required=())
ASKING, ANSWERING = {"question", "faq", "query", "enquiry", "inquiry"}, {"answer", "response", "reply"}
SAMPLED = 200


@dataclass(frozen=True)
class Sample:
    """The top of a table."""

    name: str
    header: list[str]
    rows: list[list[str]]
    above: int
    """How many rows stand above the header."""

    def column(self, at: int) -> list[str]:
        return [row[at].strip() for row in self.rows if at < len(row) and row[at].strip()]


def sample_of(name: str, rows: Iterable[list[str]]) -> Sample:
    """Its header is the first row that is as full as any, or nearly."""
    top = list(islice(rows, SAMPLED)) or [[]]
    filled = [sum(bool(cell.strip()) for cell in row) for row in top[:HEADER_WITHIN]]
    at = next(number for number, count in enumerate(filled) if count >= 0.75 * max(filled))
    header = [unicodedata.normalize("NFKC", cell).strip() for cell in top[at][:MOST_COLUMNS]]
    return Sample(name, header, top[at + 1 :], at)


def refusal(sample: Sample) -> Unmapped:
    products, questions = SPREADSHEET.recognised(sample.header), QUESTIONS.recognised(sample.header)
    missing = [word for word, field in (("name", "title"), ("price", "price")) if field not in products]
    if len(missing) == 2 and questions.keys() & QUESTIONS.required:
        missing = [field for field in QUESTIONS.required if field not in questions]
    lacking = " or ".join(f'"{word.capitalize()}"' for word in missing)
    columns = ", ".join(f'"{cell[:40]}"' for cell in filter(None, sample.header[:12]))
    return Unmapped(f"{sample.name}: no header row has the column {lacking}. Its columns seem to be {columns}.")


def guess(sample: Sample) -> ColumnMap:
    """By the headers where they are telling, and else by what the cells look like."""
    if columns := evident(sample):
        return columns
    known = {
        MEANING_OF[field]: at for field, at in SPREADSHEET.recognised(sample.header).items() if field in MEANING_OF
    }
    places = LIKELY.recognised(sample.header) | known
    if "price" not in places and {"question", "answer"} & QUESTIONS.recognised(sample.header).keys():
        places, wanted = QUESTIONS.recognised(sample.header), {"question": _like_names, "answer": _like_prose}
    else:
        wanted = {"price": _like_prices, "name": _like_names, "description": _like_prose}
    for meaning, likeness in wanted.items():
        if meaning not in places and (at := _likeliest(sample, likeness, taken=places.values())) is not None:
            places[meaning] = at
    meanings = {at: meaning for meaning, at in places.items() if meaning in MEANINGS}
    columns = {header: meanings.get(at, OTHER) for at, header in enumerate(sample.header) if header}
    counts = [header for header, doubt in doubts(sample, columns).items() if doubt == STOCK]
    return columns | dict.fromkeys(counts[:1], "stock")


def evident(sample: Sample) -> ColumnMap | None:
    """Two columns are questions and answers if a header says so, or if the first is full of questions."""
    headers = [header for header in sample.header if header]
    if len(headers) != 2 or any(is_internal(header) or header.endswith("?") for header in headers):
        return None
    first, second = ({singular(word) for word in words(spaced(header))} for header in headers)
    if second & ASKING and first & ANSWERING:
        return {headers[1]: "question", headers[0]: "answer"}
    column = sample.column(sample.header.index(headers[0]))
    asks = sum(cell.endswith("?") for cell in column) > len(column) / 2
    if (asks or first & ASKING) and (second & ANSWERING or (asks and first & ASKING)):
        return {headers[0]: "question", headers[1]: "answer"}
    return None


def _likeliest(sample: Sample, likeness: Callable[[list[str]], float], taken: Iterable[int]) -> int | None:
    free = {at for at, header in enumerate(sample.header) if header and not is_internal(header)} - set(taken)
    fullest = max((len(sample.column(at)) for at in free), default=0)
    scores = {at: likeness(own) for at in sorted(free) if len(own := sample.column(at)) > fullest / 2}
    return max((at for at in scores if scores[at] >= 0.5), key=scores.__getitem__, default=None)


def _like_prices(column: list[str]) -> float:
    """Counts and codes are numbers too, but have no cents and no sign. Of two prices, the lower is likelier a cost."""
    prices = [cell for cell in column if cells.PRICE.fullmatch(cell) and len(cells.mark(cell)) <= 3 and "-" not in cell]
    size = sum(int("".join(filter(str.isdecimal, cell))) for cell in prices)
    return (len(prices) + sum(not cell.isalnum() for cell in prices)) / (2 * len(column)) + math.log1p(size) / 1000


def _like_names(column: list[str]) -> float:
    return len({cell for cell in column if len(cell) < 80 and any(map(str.islower, cell))}) / len(column)


def _like_prose(column: list[str]) -> float:
    return sum(len(cell.split()) > 3 for cell in column) / len(column)


def layout_of(columns: ColumnMap) -> Layout:
    """Columns that the map leaves out are read as they would be without it."""
    if unknown := [meaning for meaning in columns.values() if meaning not in MEANINGS]:
        raise Unreadable(f'A column cannot be "{unknown[0]}". Choose from: {", ".join(MEANINGS)}.')
    if twice := [meaning for meaning, count in Counter(columns.values()).items() if count > 1 and meaning != OTHER]:
        raise Unreadable(f'Two columns are mapped to "{twice[0]}".')
    pinned = {header: MEANINGS[meaning] for header, meaning in columns.items()}
    if {"question", "answer"} & set(columns.values()):
        return replace(QUESTIONS, pinned=pinned)
    is_only_described = "description" in columns.values() and "price" not in columns.values()
    return replace(SPREADSHEET, pinned=pinned, required=("title",) if is_only_described else ("title", "price"))


def amended(columns: ColumnMap, changes: ColumnMap) -> ColumnMap:
    """A meaning that moves to another column leaves the one that had it."""
    changed = set(map(tidy, changes))
    kept = {header: meaning for header, meaning in columns.items() if tidy(header) not in changed}
    return {header: OTHER if meaning in changes.values() else meaning for header, meaning in kept.items()} | changes


def whole_map(table: Table) -> ColumnMap:
    """A map that names every column fits no other shop's export by chance."""
    meanings = {header: MEANING_OF[field] for field, header in table.headers.items() if field in MEANING_OF}
    return {header: meanings.get(header, OTHER) for header in table.header if header}


def doubts(sample: Sample, columns: ColumnMap) -> dict[str, str]:
    """For each column that the map leaves unread, what it may do, if that could make the bot say something false."""
    known = {MEANINGS.get(meaning, "") for meaning in columns.values()}
    unread = {header: set(sample.column(at)) for at, header in enumerate(sample.header) if columns.get(header) == OTHER}
    return {header: doubt for header, own in unread.items() if own and (doubt := may_mean(header, own, known))}
