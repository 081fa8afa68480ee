"""What the shop has of a kind, a brand or a price, through the same queries that a hosted model uses."""

from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from bot.answers.computed.findings import Finding
from bot.core.everyday import EVERYDAY
from bot.core.text import terms, words
from bot.knowledge.catalogue import fields, filters, kinds
from bot.knowledge.catalogue.filters import Match, ProductFilter, Sort
from bot.knowledge.catalogue.recommending import budget
from bot.knowledge.index import Index
from bot.knowledge.names import name_words
from bot.knowledge.questions import Query
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind
from bot.locales import catalogue as wording
from bot.runtime.asking import Asking, Asks, Mark
from models.knowledge import Stock

MOST_NAMED, MOST_BRANDS = 5, 12
MOST_LOOKED_AT, SPELLED_ALIKE = 80, 80
GIFT_CARD = set(terms("gift card"))


@dataclass(frozen=True)
class Browsed:
    matches: list[Match]
    fit: float
    thing: str


def selection(question: Query, knowledge: Knowledge) -> Finding | None:
    if not question.asking.marked(Mark.THING, Mark.PRODUCT, Mark.BRAND, Mark.UNDER, Mark.OVER):
        return None
    browsed = _browse(question.asking, knowledge, Sort.CHEAPEST if budget(question.asking) != (None, None) else None)
    ordered = sorted(browsed.matches, key=_is_sold_out)
    if not (sources := _sources(ordered[:MOST_NAMED], knowledge)):
        return None
    text = wording.we_have([source.quote for source in sources], more=len(ordered) - len(sources))
    return Finding("browsing", text, sources, browsed.fit)


def gift_cards(knowledge: Knowledge) -> Finding | None:
    """Most shops' pages don't mention them, since they are a product."""
    index = knowledge.index()
    named = tuple(each for each in index.listings.values() if set(terms(each.title)) >= GIFT_CARD)
    with knowledge.db.read() as session:
        matches = filters.find(ProductFilter(), index, session, named) if named else []
    sources = _sources(matches[:MOST_NAMED], knowledge)
    return Finding("browsing", wording.we_have([each.quote for each in sources], more=0), sources) if sources else None


def absence(question: Query, knowledge: Knowledge) -> Finding | None:
    """Only where no product has the shopper's words. The nearer a product's name is to them, the less sure it is."""
    index, asking = knowledge.index(), question.asking
    thing = " ".join(asking.marked(Mark.THING, Mark.PRODUCT))
    if not (terms(thing) and index.listings) or asking.subject in EVERYDAY or asking.marked(Mark.BRAND, Mark.OPTION):
        return None
    *_, noun = name_words(thing) or [""]
    # Where the shop has such things, no page need say which of them are black, or for men.
    if kinds.LEAVING_OUT & set(words(thing)) or kinds.of_kind(noun, index).listings:
        return None
    nearby = {word for handle in index.named_like(thing, MOST_LOOKED_AT) for word in index.words_of(handle)}
    if all(process.extractOne(term, nearby, scorer=fuzz.ratio, score_cutoff=SPELLED_ALIKE) for term in terms(thing)):
        return None
    nearest = float((index.name_matrix @ knowledge.encoders.embedder().remembered([thing])[0]).max())
    source = Source(SourceKind.FIELD, wording.TITLE, "", wording.NOT_LISTED)
    return Finding("absent", wording.NOT_LISTED, (source,), min(2 * (1 - nearest), 1))


def extreme(question: Query, knowledge: Knowledge) -> Finding | None:
    """The cheapest or the dearest. If that one is sold out, the next that can be bought is named too."""
    is_cheapest = question.asking.chance(Asks.CHEAPEST) > question.asking.chance(Asks.DEAREST)
    if question.products and not question.asking.marked(Mark.THING, Mark.PRODUCT, Mark.BRAND):
        return None  # Of the product in view, or of the whole shop?
    browsed = _browse(question.asking, knowledge, Sort.CHEAPEST if is_cheapest else Sort.DEAREST)
    index = knowledge.index()
    proper = (match for match in browsed.matches if not kinds.is_only_filed_with(match.listing, browsed.thing, index))
    if not (first := next(proper, None)):
        return None
    on_offer = next((match for match in proper if not _is_sold_out(match)), None) if _is_sold_out(first) else None
    if not (sources := _sources([first, *filter(None, [on_offer])], knowledge)):
        return None
    text = wording.extreme([source.quote for source in sources], is_cheapest=is_cheapest)
    return Finding("browsing", text, sources, browsed.fit)


def brands(question: Query, knowledge: Knowledge) -> Finding | None:
    browsed = _browse(question.asking, knowledge, None)
    if not (names := list(dict.fromkeys(match.listing.brand for match in browsed.matches if match.listing.brand))):
        return None
    text = wording.brands(names[:MOST_BRANDS], more=len(names[MOST_BRANDS:]))
    return Finding("browsing", text, (Source(SourceKind.FIELD, wording.TITLE, "", text),), browsed.fit)


def _browse(asking: Asking, knowledge: Knowledge, sort: Sort | None) -> Browsed:
    index, (low, high) = knowledge.index(), budget(asking)
    query = ProductFilter(options=tuple(asking.marked(Mark.OPTION)), min_price=low, max_price=high, sort=sort)
    # A brand that the model has never seen may be taken for a thing, and the other way round.
    names = asking.marked(Mark.BRAND, Mark.THING, Mark.PRODUCT)
    brand = next((name for name in names if _is_a_brand(name, asking, index)), "")
    thing = " ".join(name for name in names if name != brand)
    if not terms(thing):
        thing, kin = "", kinds.Kinship(tuple(index.listings.values()), 1.0)
    else:
        kin = kinds.of_kind(thing, index)
    with knowledge.db.read() as session:
        return Browsed(filters.find(replace(query, brand=brand), index, session, kin.listings), kin.fit, thing)


def _is_a_brand(name: str, asking: Asking, index: Index) -> bool:
    """The coffee in "cheapest coffee" is a kind of thing, though the shop may sell the Ridge Coffee Co's mugs."""
    said = set(terms(name))
    if not said or (name not in asking.marked(Mark.BRAND) and kinds.is_a_kind(name, index)):
        return False
    return any(said <= set(terms(brand)) for brand in {listing.brand for listing in index.listings.values()})


def _is_sold_out(match: Match) -> bool:
    return all(variant.stock is Stock.SOLD_OUT for variant in match.variants)


def _sources(matches: list[Match], knowledge: Knowledge) -> tuple[Source, ...]:
    products, currency = knowledge.products([match.listing for match in matches])
    sources = []
    for match, product in zip(matches, products, strict=False):
        price = "" if product.is_stale else fields.price_span(match.variants, currency)
        is_sold_out = _is_sold_out(match) and not product.is_stale
        sources.append(fields.as_source(product, wording.offer(product.title, price, is_sold_out=is_sold_out)))
    return tuple(sources)
