"""How the local reader words a reply around the shop's own line. It adds a subject or a pointer, never a claim."""

import re
from collections.abc import Sequence

from bot.core.headings import HEADING_JOINT
from bot.core.text import NEGATION, fold, terms
from bot.knowledge.conflicts import quantities
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue
from bot.locales.grammar import capitalised, is_plural, the

# An answer that starts like this leans on its question, and could mislead under a differently worded one.
LEANS = re.compile(
    r"(yes|no|nope|not|sure|of course|absolutely|only|we (do|don.t|can|can.t|are)\W*([,.!]|$)|it|they|right)\b", re.I
)
# Product pages leave out the subject: "Holds 14 oz", "Made in Portugal".
DOES = re.compile(
    r"(holds|weighs|works|fits|keeps|comes|includes|measures|takes|makes|contains|folds|ships|runs|lasts|has|uses"
    r"|requires|switches|charges|features) (?!are\b|is\b|of\b|include\b)",
    re.I,
)
IS = re.compile(
    r"(not )?((hand)?(made|sewn|cast|knitted|woven|crafted|lined|filled|finished|packed|sold|rated|designed) "
    r"(in|of|from|with|to|for|as|by)|(suitable|compatible|available) (for|with|in)|certified|water(proof|.resistant)"
    r"|(\w+,? (and )?){1,3}(safe|washable))\b",
    re.I,
)
HAS_ITS_OWN_VERB = re.compile(r"\b(is|are|has|have|will|can|it|this|these|our)\b|[:;]|\. ", re.I)
PLAIN_HEADINGS = ("specs", "specifications", "features", "details", "product details", "description")
"""These change nothing in the meaning of a line under them."""
LONGEST_HEADING = 80
PLAIN_COLUMNS = ("service", "method")
DAY = re.compile("day")
SPECIFICATION = re.compile(r"([^\W\d][\w ]{1,24}): ([^:]{1,80}?)\.?")


def frame(source: Source, question: str) -> str:
    quote, section = source.quote, source.heading.split(HEADING_JOINT)[-1]
    if source.kind in (SourceKind.FIELD, SourceKind.NOTICE, SourceKind.ANSWER):
        return quote
    if source.shared:
        line = catalogue.under(section, quote) if section and len(quote.split()) < 4 else quote
        return catalogue.about_a_range(closed(line), is_for_all=source.shared == 1)
    if source.kind is SourceKind.PRODUCT:
        return _about_product(source.title, quote, "" if quote.startswith(section) else section)
    if source.cells:
        return row_in_words(source)
    if source.kind is SourceKind.PAGE and section and not quote.rstrip("\u201d\"'").endswith((".", "!", "?", ")")):
        if section.endswith("?"):
            return catalogue.listed_under(section, closed(quote))
        return closed(quote) if section == source.title else catalogue.under(section, closed(quote))
    if section.endswith("?"):
        if NEGATION.search(fold(section)) and not NEGATION.search(fold(quote)):  # "What is not covered?"
            return catalogue.under(section, quote)
        return catalogue.under(section, quote) if LEANS.match(quote) and not _is_same(question, section) else quote
    is_an_item = len(quote.split()) < 9 and NEGATION.search(fold(section)) and not NEGATION.search(fold(quote))
    if section and (len(quote.split()) < 3 or is_an_item or LEANS.match(quote)):
        return catalogue.under(section, closed(quote))
    return quote


def _is_same(question: str, answered: str) -> bool:
    """Whether a yes or no to the one question is a yes or no to the other."""
    ours, theirs = (set(terms(text)) - set(terms("offer provide available")) for text in (question, answered))
    return ours <= theirs and len(ours) * 2 > len(theirs) and not re.search(r"\bnot?\b|n't|\b(need|have) to", question)


def _about_product(title: str, quote: str, section: str) -> str:
    subject = capitalised(the(title))
    is_telling = any(map(str.isalpha, section)) and len(section) <= LONGEST_HEADING
    if is_telling and section.lower().strip(": ") not in PLAIN_HEADINGS:
        return catalogue.about(title, closed(quote), section)
    if specification := SPECIFICATION.fullmatch(quote):
        return catalogue.specification(title, _label(specification[1]), specification[2])
    opening = DOES.match(quote) or IS.match(quote)
    if opening and not HAS_ITS_OWN_VERB.search(opening[0] * (opening.re is IS) + quote[opening.end() :]):
        if opening.re is IS:
            return f"{subject} {'are' if is_plural(title) else 'is'} {closed(_lower(quote))}"
        if not is_plural(title):
            return f"{subject} {closed(_lower(quote))}"
    return catalogue.about(title, closed(quote))


def row_in_words(row: Source) -> str:
    """A sum or a duration says what it is. Any other cell needs its column's name."""
    if not row.cells:  # A manager has reworded it.
        return row.quote
    (first_name, first), *rest = row.cells
    if len(first) <= 3 or first[0].isdigit() or "size" in first_name.lower():  # A size guide has several tables.
        table = row.heading.split(HEADING_JOINT)[-1] or row.title
        return catalogue.row(table, [f"{name} {value}".strip() for name, value in row.cells])
    figures = [{*quantities(value)} & {"$", "€", "£", "day"} or {*DAY.findall(value)} for _, value in rest]
    cells = [
        value if (units and figures.count(units) == 1) or name.lower() in PLAIN_COLUMNS else _labelled(name, value)
        for (name, value), units in zip(rest, figures, strict=True)
    ]
    return catalogue.row(first, cells)


def rows_in_words(rows: Sequence[Source]) -> str:
    return "\n".join(map(row_in_words, rows))


def _lower(name: str) -> str:
    return name if name[:2].isupper() else name[0].lower() + name[1:]


def _label(name: str) -> str:
    return " ".join(map(_lower, name.split()))


def _labelled(name: str, value: str) -> str:
    return f"{_label(name)} {value}".strip()


def closed(quote: str) -> str:
    return quote if quote[-1] in ".!?" else quote.rstrip(":;,") + "."
