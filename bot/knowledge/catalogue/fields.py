"""Sentences about price, stock and brand, written from the catalogue's fields at the moment of asking."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from actions.money import Money
from bot.core.text import STOPWORDS, squeezed, words
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue
from bot.locales.grammar import listed
from bot.runtime.asking import Asks
from models.base import now
from models.knowledge import Generation, Product, Stock, Variant

SIZES = {
    "xxs": "2xs",
    "xs": "extra small|x-small|xsmall",
    "s": "small",
    "m": "medium|med",
    "l": "large",
    "xl": "extra large|x-large|xlarge",
    "xxl": "2xl|xx-large",
}
DATED = re.compile(r"[$€£]\s?\d|\b(in stock|sold out)\b", re.I)
LONGEST_LIST = 330
"""In characters. More options than that are counted, not listed."""
MOST_VALUES = 12


def live_product(session: Session, handle: str) -> Product | None:
    return next(iter(live_products(session, [handle])), None)


def live_products(session: Session, handles: Sequence[str]) -> list[Product]:
    live = select(Product).join(Generation).where(Generation.live, Product.handle.in_(handles))
    newest = {product.handle: product for product in session.scalars(live.order_by(Generation.id))}
    return [newest[handle] for handle in handles if handle in newest]


def sentence(product: Product, asks: Asks, message: str, currency: str) -> str:
    """The field that is asked for, of the variants that the message names. Empty if the catalogue doesn't say."""
    if asks is Asks.MAKER:
        return catalogue.brand(product.title, product.brand) if product.brand else ""
    chosen = named_in(product.variants, message)
    if asks is Asks.PRICE:
        text = price(product, message, currency)
    elif asks is Asks.STOCK and chosen == product.variants and all(v.stock is Stock.UNKNOWN for v in chosen):
        text = ""
    else:
        text = _stock(product, chosen) if asks is Asks.STOCK else _options(product, chosen)
    return f"{text} {catalogue.STALE}" if text and product.is_stale else text


def as_source(product: Product, text: str) -> Source:
    return Source(SourceKind.FIELD, product.title, product.url, text, product=product.handle, by_rule=True)


def current_price(variant: Variant) -> Decimal | None:
    moment = now()
    on_sale = (variant.sale_starts or moment) <= moment <= (variant.sale_ends or moment)
    return variant.sale_price if on_sale and variant.sale_price is not None else variant.price


@lru_cache(maxsize=1024)
def money(amount: Decimal, currency: str) -> str:
    return str(Money(amount, currency))


def price_tag(product: Product, currency: str) -> str:
    """The lowest price, as a shelf would show it."""
    prices = {price: variant for variant in product.variants if (price := current_price(variant)) is not None}
    if not prices or product.is_stale:
        return ""
    lowest = money(min(prices), prices[min(prices)].currency or currency)
    return catalogue.from_price(lowest) if len(prices) > 1 else lowest


def price_in_words(variant: Variant, currency: str) -> str:
    price = current_price(variant)
    if price is None:
        return ""
    text = money(price, variant.currency or currency)
    was = variant.price if variant.price and variant.price > price else None
    return catalogue.on_sale(text, money(was, variant.currency or currency)) if was else text


def lowest_price(product: Product) -> Decimal | None:
    return min((amount for variant in product.variants if (amount := current_price(variant)) is not None), default=None)


def price_span(variants: Sequence[Variant], currency: str) -> str:
    amounts = sorted({amount for variant in variants if (amount := current_price(variant)) is not None})
    ends = dict.fromkeys([*amounts[:1], *amounts[-1:]])
    return catalogue.span([money(amount, variants[0].currency or currency) for amount in ends])


def price(product: Product, message: str, currency: str) -> str:
    variants = named_in(product.variants, message)
    groups = _grouped(variants, lambda variant: price_in_words(variant, currency))
    prices = sorted(price for variant in variants if (price := current_price(variant)) is not None)
    if not prices:
        return ""
    if len(groups) == 1:
        options = _labels(product, variants) if len(variants) < len(product.variants) else ""
        options = options if len(options) <= LONGEST_LIST else ""
        return catalogue.product_is(product.title, next(iter(groups)), options=options)
    few = groups if len(groups) <= 4 and any(variant.options for variant in variants) else {}
    parts = [catalogue.in_options(amount, _labels(product, group)) for amount, group in few.items() if amount]
    if parts and len("".join(parts)) < 250:
        return catalogue.product_is(product.title, "; ".join(parts))
    low, high = (money(price, variants[0].currency or currency) for price in (prices[0], prices[-1]))
    return catalogue.price_range(product.title, low, high)


def _stock(product: Product, chosen: Sequence[Variant]) -> str:
    groups = _grouped(chosen, lambda variant: catalogue.STOCK[variant.stock])
    if not any(variant.options for variant in chosen):
        known = len(groups) == 1 and catalogue.STOCK[Stock.UNKNOWN] not in groups
        return catalogue.product_is(product.title, next(iter(groups))) if known else ""
    parts = [
        catalogue.in_options(state, _labels(product, groups[state], full=True))
        for state in catalogue.STOCK.values()
        if state in groups
    ]
    text = catalogue.stock_by_option(product.title, parts)
    if len(text) > LONGEST_LIST:
        return _summary(product, chosen)
    others = [variant for variant in product.variants if variant.stock is Stock.IN_STOCK]
    if others and all(variant.stock is Stock.SOLD_OUT for variant in chosen):
        labels = _labels(product, others)
        text += f" {catalogue.in_stock_in(labels)}" if len(labels) <= LONGEST_LIST - len(text) else ""
    return text


def _options(product: Product, chosen: Sequence[Variant]) -> str:
    """An option that the shopper names may be the one that they don't want, so all are given where they fit."""
    if not any(variant.options for variant in product.variants):
        return ""
    whole = _stock(product, product.variants)
    return _stock(product, chosen) if whole == _summary(product, product.variants) else whole


def _summary(product: Product, variants: Sequence[Variant]) -> str:
    values = {name: list(found) for name, found in _values(variants).items()}
    lists = [catalogue.option_values(name, found[:MOST_VALUES], len(found)) for name, found in values.items()]
    in_stock = sum(variant.stock is Stock.IN_STOCK for variant in variants)
    is_counted = all(variant.stock is not Stock.UNKNOWN for variant in variants)
    return catalogue.many_variants(product.title, lists, len(variants), in_stock if is_counted else None)


def _values(variants: Iterable[Variant]) -> dict[str, dict[str, None]]:
    """Each option's values, in the shop's order."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for variant in variants:
        for name, value in variant.options.items():
            found[name][value] = None
    return found


def named_in(variants: Sequence[Variant], message: str) -> list[Variant]:
    """The variants whose SKU or options the message names; all of them if it names none."""
    codes = {squeezed(code) for code in re.findall(r"\w[\w./-]*\w", message)}
    if by_sku := [variant for variant in variants if len(variant.sku) > 3 and squeezed(variant.sku) in codes]:
        return by_sku
    chosen = list(variants)
    for option in dict.fromkeys(name for variant in variants for name in variant.options):
        rest = f" {' '.join(words(message))} "
        values = dict.fromkeys(variant.options.get(option, "") for variant in variants)
        named = set()
        # Longest first, so that "extra large" is not also read as "large", nor "10.5" as "10".
        for spelling, value in sorted(((s, v) for v in values for s in spellings(v)), key=lambda pair: -len(pair[0])):
            if f" {spelling} " in rest:
                named.add(value)
                rest = rest.replace(f" {spelling} ", " ")
        chosen = [variant for variant in chosen if variant.options.get(option) in named] or chosen
    return chosen


@lru_cache(maxsize=4096)
def spellings(value: str) -> frozenset[str]:
    """The ways in which a shopper might write an option's value."""
    plain = " ".join(words(value))
    for short, longer in SIZES.items():
        if plain in (same := {" ".join(words(each)) for each in [short, *longer.split("|")]}):
            return frozenset(same)
    return frozenset({plain, plain.replace(" ", "")}) - {""} - STOPWORDS


def is_a_size(value: str) -> bool:
    return not spellings(value).isdisjoint(SIZES)


def _grouped(variants: Iterable[Variant], key: Callable[[Variant], str]) -> dict[str, list[Variant]]:
    groups: dict[str, list[Variant]] = {}
    for variant in variants:
        groups.setdefault(key(variant), []).append(variant)
    return groups


def _labels(product: Product, variants: Sequence[Variant], *, full: bool = False) -> str:
    """The variants in words: "S, M and L", or "Black (S, M) and Gray (M)" where two options vary."""
    options = _values(product.variants)
    varying = sorted(
        (name for name, values in options.items() if full or len(values) > 1), key=lambda name: len(options[name])
    )
    if len(varying) < 2:
        return listed(list(dict.fromkeys(v.options.get(name, "") for v in variants for name in varying or options)))
    groups = _grouped(variants, lambda variant: variant.options.get(varying[0], ""))
    inner = {
        first: ", ".join(" ".join(v.options.get(name, "") for name in varying[1:]) for v in group)
        for first, group in groups.items()
    }
    if len(set(inner.values())) == 1:
        return f"{listed(list(inner))} ({next(iter(inner.values()))})"
    return listed([f"{first} ({rest})" for first, rest in inner.items()])
