"""Products as lines of evidence."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from bot.core.text import squeezed
from bot.knowledge.catalogue import fields
from bot.knowledge.names import Listing
from bot.knowledge.planted import is_planted
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue
from models.knowledge import Product, Stock, Variant

MOST_VARIANTS_NAMED, MOST_GROUPS, MOST_TAGS, MOST_NAMES = 40, 24, 12, 150


def field_lines(product: Product, currency: str, codes: Collection[str] = ()) -> list[Source]:
    """What it is, and then its variants, grouped by price and stock. A SKU is given only if it is among `codes`."""
    facts = {"Product": product.title, "Brand": product.brand, "Type": product.category}
    facts["Tags"] = ", ".join(product.tags[:MOST_TAGS])
    lines = ["; ".join(f"{name}: {value}" for name, value in facts.items() if value)]
    lines += offers(product.title, product.variants, currency)
    asked_for = [variant for variant in product.variants if variant.sku and squeezed(variant.sku) in codes]
    lines += [f"SKU {variant.sku}: {offers(product.title, [variant], currency)[0]}" for variant in asked_for]
    if product.is_stale:
        lines = [lines[0], *(f"{line} {catalogue.STALE}" for line in lines[1:])]
    return [Source(SourceKind.FIELD, product.title, product.url, line, product=product.handle) for line in lines]


def offers(title: str, variants: Sequence[Variant], currency: str) -> list[str]:
    groups: dict[str, list[Variant]] = defaultdict(list)
    for variant in variants:
        groups[_terms(variant, currency)].append(variant)
    lines = [f"{title}{_options(own)}: {terms}" for terms, own in groups.items()]
    if len(lines) > MOST_GROUPS:
        return [*lines[:MOST_GROUPS], f"{title} has more options at other prices, which are not listed here."]
    return lines


def overview(listings: Iterable[Listing]) -> list[Source]:
    """The types and the brands that the shop sells, each with its number of products."""
    listings = list(listings)
    counts = {"Product types": Counter(p.category for p in listings), "Brands": Counter(p.brand for p in listings)}
    lines = [f"Products in the catalogue: {len(listings)}"] if listings else []
    for name, counted in counts.items():
        named = [f"{value} ({count})" for value, count in counted.most_common() if value and not is_planted(value)]
        if named:
            more = ", and others" if len(named) > MOST_NAMES else ""
            lines.append(f"{name}, with how many products each has: {', '.join(sorted(named[:MOST_NAMES]))}{more}")
    return [Source(SourceKind.FIELD, catalogue.TITLE, "", line) for line in lines]


def _terms(variant: Variant, currency: str) -> str:
    stock = "stock not known" if variant.stock is Stock.UNKNOWN else catalogue.STOCK[variant.stock]
    return f"{fields.price_in_words(variant, currency) or 'price not known'}, {stock}"


def _options(variants: Sequence[Variant]) -> str:
    names = list(dict.fromkeys(name for variant in variants for name in variant.options))
    if not names:
        return ""
    if len(variants) <= MOST_VARIANTS_NAMED:
        return f" in {' / '.join(names)} {', '.join(' / '.join(variant.options.values()) for variant in variants)}"
    values = (list(dict.fromkeys(each.options.get(name, "") for each in variants)) for name in names)
    listed = "; ".join(f"{name} {', '.join(own[:MOST_NAMES])}" for name, own in zip(names, values, strict=True))
    return f" in {len(variants)} combinations of {listed}"
