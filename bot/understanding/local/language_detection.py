"""Whether a message is in English and, if not, in what."""

import re
from collections.abc import Container
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from bot.core.text import EMAIL, STOPWORDS, words
from bot.locales import ENGLISH
from bot.runtime.spelling import SHORTHAND, rank

UNKNOWN = "und"
# The model's vocabulary has the commonest words of other languages too, but far down its list.
FAMILIAR = 9000
SHARED = frozenset("a am an also d die do he id im in is m me no o on r s so t to u us was we will ya".split())
"""English function words that other languages use as well."""
# Left to choose among all, the identifier splits its vote between Spanish, Galician and Aragonese.
WIDELY_WRITTEN = "ar bn cs da de el en es fa fi fr he hi hu id it ja ko nl no pl pt ro ru sv ta th tr uk vi zh".split()


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(WIDELY_WRITTEN)
    return identifier


def language_of(text: str, known: Container[str] = ()) -> str:
    """An ISO 639 code. `known` holds the shop's own words, which are English however odd they look."""
    said = _said(text)
    in_other_script = sum(len(word) for word in said if not re.search("[a-z]", word)) * 2 > sum(map(len, said))
    telling = [word for word in said if word not in SHARED]
    strange = sum(word not in known and _is_unfamiliar(word) for word in telling) / max(len(telling), 1)
    english = sum(word in STOPWORDS for word in telling) / max(len(telling), 1)
    # Identifiers take terse or mistyped English for almost anything, so its own words speak first.
    if not in_other_script and (len(said) < 3 or english >= 0.25 or strange < 0.25):
        return ENGLISH
    language, probability = _identifier().classify(text.lower())
    if language != ENGLISH and (in_other_script or probability > (0.4 if strange >= 0.5 else 0.95)):
        return str(language)
    return UNKNOWN if len(telling) >= 5 and not english and strange > 0.7 else ENGLISH


def _said(text: str) -> list[str]:
    return [word for word in words(EMAIL.sub(" ", text)) if word.isalpha() or "'" in word]


def _is_unfamiliar(word: str) -> bool:
    return word not in STOPWORDS and word not in SHORTHAND and ((place := rank(word)) is None or place > FAMILIAR)
