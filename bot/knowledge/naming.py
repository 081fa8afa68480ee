"""From the words that the question model marks as a product, to the shop's own products."""

from bot.core.text import stem
from bot.knowledge import matching
from bot.knowledge.index import Index
from bot.knowledge.names import Listing, name_words
from bot.knowledge.questions import Query
from bot.runtime.asking import Mark

IN_ITS_TEXT = 0.6
"""What a word counts for when only the product's description has it."""


def fit(name: str, listing: Listing, index: Index) -> float:
    """From 0 to 1, how well the product accounts for the worst of the words: "lid", in "the dutch oven lid"."""
    labels = " ".join([listing.title, listing.brand, listing.category, *listing.options, *listing.skus])
    own, said = set(map(stem, name_words(labels))), name_words(name)
    strange = [word for word in said if stem(word) not in own and word not in labels.lower().replace("-", "")]
    if "".join(said[-2:]) in labels.lower():  # "Back pack"
        strange = [word for word in strange if word not in said[-2:]]
    worths = []
    for word in strange:
        alike = matching.overlap(index.encoders.embedder(), word, f"{listing.title} {listing.category}")
        is_described = stem(word) in index.words_of(listing.handle)
        # The last word says what the thing is, and a description mentions parts and accessories too.
        described = IN_ITS_TEXT if word == said[-1] else (1 + IN_ITS_TEXT) / 2
        worths.append(max(alike, described * is_described))
    return min(worths, default=1.0)


def pair(question: Query, index: Index) -> tuple[list[Listing], float]:
    """The two products that are compared, and how well their names fit. One may be the product in view."""
    names = question.asking.marked(Mark.PRODUCT, Mark.THING)
    if len(names) == 1 and len(question.products) == 2:  # "The two kettles"
        return list(question.products), IN_ITS_TEXT
    found: dict[Listing, float] = {}
    for name in names:
        # In "the wool or the silk scarf", the noun is for both, and in "the Arno 40 or the 55", the name is.
        others = [other.split() for other in names if other != name]
        shared = [text for other in others for text in (f"{name} {other[-1]}", f"{other[0]} {name}")]
        readings = [(text, mention) for text in (name, *shared) if (mention := index.names.find(f"the {text}"))]
        fits = [
            (fit(text, product, index), -len(mention.products), product)
            for text, mention in readings
            for product in mention.products
            if product not in found
        ]
        if fits:
            worth, ties, product = max(fits, key=lambda each: each[:2])
            found[product] = worth if ties == -1 else worth * IN_ITS_TEXT
    if len(names) == 1 and question.in_view and question.in_view not in found:
        found = {question.in_view: 1.0} | found
    if len(found) < len(names):  # One of them is not sold here.
        return [], 0.0
    return list(found), min(found.values(), default=0.0)


def without_names(question: Query) -> str:
    text = question.text
    for span in reversed(question.asking.spans):
        if span.is_a_product:
            text = f"{text[: span.start].removesuffix('the ')}it{text[span.end :]}"
    return text
