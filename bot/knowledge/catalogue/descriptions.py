"""Which product a shopper describes in words of their own: "the head torch", "the orange hat"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from bot.calibration.linear import shipped
from bot.core.text import stem, terms
from bot.knowledge import matching
from bot.knowledge.index import Index
from bot.knowledge.names import Listing, name_words
from bot.runtime.spelling import rank

BY_NAME, BY_TEXT, MOST_NAMED = 40, 5, 4
"""So many products are shortlisted by their names, and so many of those are kept by their text."""
LINES_ON_A_CARD = 2
LONGEST_CARD = 260
"""In characters."""


@dataclass(frozen=True)
class DescribedProduct:
    listing: Listing
    chance: float
    """That this is the product meant. What the matches leave over is the chance that the shop does not sell it."""


def matches(phrase: str, index: Index) -> list[DescribedProduct]:
    """The likeliest first."""
    listings = candidates(phrase, index)
    return sorted(
        map(DescribedProduct, listings, chances(features(phrase, listings, index))), key=lambda match: -match.chance
    )


def chances(evidence: Sequence[dict[str, float]]) -> list[float]:
    """One model says which product fits best, and another whether it is the thing at all or only like it."""
    if not evidence:
        return []
    shares, of_the_best = ranked(evidence)
    is_sold = shipped("sold").probability(of_the_best)
    return [share * is_sold for share in shares]


def ranked(evidence: Sequence[dict[str, float]]) -> tuple[list[float], dict[str, float]]:
    """Each candidate's share, supposing that one is meant, and the evidence for the likeliest."""
    shares = softmax([shipped("descriptions").log_odds(each) for each in evidence])
    return shares.tolist(), evidence[int(shares.argmax())] | {"share": float(shares.max())}


def candidates(phrase: str, index: Index) -> list[Listing]:
    if not (index.listings and name_words(phrase)):
        return []
    by_name = index.named_like(phrase, BY_NAME)
    alike = [*by_name[:2], *index.products_like(phrase, by_name, BY_TEXT)]
    return list(dict.fromkeys([*_named(phrase, index)[:MOST_NAMED], *(index.listings[each] for each in alike)]))


def features(phrase: str, listings: Sequence[Listing], index: Index) -> list[dict[str, float]]:
    if not listings:
        return []
    handles, named = [listing.handle for listing in listings], _named(phrase, index)
    by_name = index.name_vectors(handles) @ index.encoders.embedder().remembered([phrase])[0]
    by_text = index.products_like(phrase, handles, len(handles))
    reranked = index.encoders.reranker().score([(phrase, _card(phrase, listing, index)) for listing in listings])
    return [
        {
            "name": float(by_name[number]),
            "text": by_text[listing.handle],
            "reranker": reranked[number],
            "named": float(listing in named),
            **_word_by_word(phrase, listing, index),
        }
        for number, listing in enumerate(listings)
    ]


def _named(phrase: str, index: Index) -> tuple[Listing, ...]:
    mention = index.names.find(f"the {phrase}")
    return mention.products if mention else ()


def _card(phrase: str, listing: Listing, index: Index) -> str:
    """Its labels, and the lines of its page that are most like the phrase."""
    labels = ", ".join(filter(None, [listing.title, listing.category, listing.brand, *listing.options[:6]]))
    (asked,) = index.encoders.embedder().remembered([phrase])
    rows = index.best(index.rows(listing.handle), phrase, asked, LINES_ON_A_CARD)
    return " ".join([f"{labels}.", *(index.sources[row].quote for row in rows)])[:LONGEST_CARD]


def _word_by_word(phrase: str, listing: Listing, index: Index) -> dict[str, float]:
    """The last word says what the thing is, and a description mentions parts and accessories too."""
    embedder, said = index.encoders.embedder(), name_words(phrase)
    kind = f"{listing.title} {listing.category}"
    labels = " ".join([kind, listing.brand, *listing.tags, *listing.options[:30]])
    title, known = set(terms(listing.title)), index.words_of(listing.handle)
    alike = {word: matching.overlap(embedder, word, labels) for word in said}
    missing = [word for word in said if stem(word) not in known]
    return {
        "noun_alike": matching.overlap(embedder, said[-1], kind),
        "noun_in_labels": alike[said[-1]],
        "noun_in_text": float(stem(said[-1]) in known),
        "words_alike": float(np.mean(list(alike.values()))),
        "words_in_title": float(np.mean([stem(word) in title for word in said])),
        "words_in_text": 1 - len(missing) / len(said),
        "worst_word": max((1 - alike[word] for word in missing), default=0.0),
        "name_missing": float(any(rank(word) is None for word in missing)),
        "number_missing": float(any(any(map(str.isdigit, word)) for word in missing)),
        "names_another": float(any(stem(word) in index.titled for word in missing)),
        "all_in_labels": float(min(alike.values()) == 1),
        "title_given": len(title & set(map(stem, said))) / max(len(title), 1),
        "is_one_word": float(len(said) == 1),
    }
