"""How the local reader words a reply around the shop's own line."""

import re

from bot.knowledge.importers.markup import HEADING_JOINT
from bot.knowledge.sources import Kind, Source, table_cells, the

# An answer that starts like this leans on its question, and could mislead under a differently worded one.
LEANS = re.compile(
    r"(yes|no|nope|not|sure|of course|absolutely|only|we (do|don.t|can|can.t|are)\W\W|it|they|right)\b", re.I
)


def frame(source: Source) -> str:
    quote, section = source.quote, source.heading.split(HEADING_JOINT)[-1]
    if source.kind in (Kind.FIELD, Kind.ANSWER, Kind.NOTICE):
        return quote
    if source.kind is Kind.PAGE and (cells := table_cells(quote)):
        return _row(cells, section or source.title)
    if source.kind is Kind.PRODUCT:
        where = f", under “{section}”" if section and not quote.startswith(section) else ""
        return f"Here's what we say about {the(source.title)}{where}: “{_closed(quote)}”"
    if section.endswith("?") and LEANS.match(quote):
        return f"We're often asked “{section}” {quote}"
    if len(quote.split()) < 6 or not quote.endswith((".", "!", ")")):
        return f"Under “{section}”, we say: “{_closed(quote)}”"
    return quote


def _row(cells: list[tuple[str, str]], table: str) -> str:
    (first_name, first), *rest = cells
    subject = first if len(first) > 3 else f"{_lower(first_name)} {first}"
    return f"For {subject}, our “{table}” table says: {', '.join(f'{_lower(name)} {value}' for name, value in rest)}."


def _lower(name: str) -> str:
    return name if name[:2].isupper() else name[0].lower() + name[1:]


def _closed(quote: str) -> str:
    return quote + "." if quote[-1].isalnum() else quote
