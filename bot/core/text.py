"""Words and sentences, split the same way everywhere."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

import sentencex
import simplemma
from Stemmer import Stemmer
from text_to_num import alpha2digit

WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:'[^\W\d_]+)?")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
NEGATION = re.compile(r"\b(?:no|not|never|cannot|nor|unable|without)\b|n't\b")
EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
CLOSING = re.compile(r"thank|thx|\bty\b|cheers|bye|great|perfect|wonderful|awesome|brilliant|lovely|appreciate|helpful")
WANTS_MORE = re.compile(r"\?|n't|\b(wh\w+|how|but|not|yes|yeah|yep|please|can|could|will|do|need|want|question)\b")

STOPWORDS = frozenset(
    """
    a about actually again all also am an and any anyone anything are aren't arent as at be been being both but by can
    can't cant could d did didn't do does doesn't doesnt doing don't dont each else even ever exactly for from get
    gets getting go going gonna got gotta guys had has have having he hello her here hers hey hi him his how i i'd
    i'll i'm i've id if im in into is isn't isnt it it's its ive just kind know let like ll lol m many may maybe me
    might mine much must my need no not now of ok okay on one ones or our ours please pls plz possible r really right
    roughly s said say shall she should so some somebody someone something sort still such sure t tell than thank
    thanks that that's thats the their them then there there's these they they're thing things this those though to
    too u up ur us ve very wanna want was we we'll we're we've were what what's whats when where whether which while
    who whom whose why will with won't wondering wont would y'all ya yes yet you you'd you'll you're you've your yours
    """.split()
)
PLEASANTRIES = frozenset(
    """good morning afternoon evening night day hiya howdy yo heya bye goodbye cheers thx ty great perfect awesome
    cool nice lovely brilliant wonderful fine alright helps helped helpful lot appreciate question quick more another
    browsing bot robot ai talking name anybody think sounds never mind nevermind forget worries hmm yeah yep nope
    nah love matter leave shop today later see makes sense understood k kk oh ah wow haha well""".split()
)
_DECORATED = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|REGIONAL INDICATOR SYMBOL LETTER|NEGATIVE \w+ LATIN CAPITAL LETTER) ([A-Z])"
)
_LOOKALIKES = str.maketrans("авеѕіјкмнорстухԁғǫαεικνορτυ", "abesijkmhopctyxdfqaeikvoptu")
_INCH, _DOT = "\ue000", "\ue001"
_CARDINAL = re.compile(r"(?!(?<=\bthe )1?\d\b)\b\d+(?:\.\d+)?\b")
"""Not "3rd", nor "the 2" of "which of the two"."""


def fold(text: str) -> str:
    """Lower case, without accents, decorative letter forms, curly apostrophes or invisible characters."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
    plain = "".join(map(_undecorated, letters)).casefold()
    # A word that mixes alphabets is a Latin one in disguise.
    return re.sub(r"\w+", lambda w: w[0].translate(_LOOKALIKES) if re.search("[a-z]", w[0]) else w[0], plain)


@lru_cache(maxsize=10_000)
def _undecorated(character: str) -> str:
    """Small capitals and boxed letters, which Unicode's own normal forms leave as they are."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    letter = _DECORATED.fullmatch(unicodedata.name(character, ""))
    return letter[1] if letter else character


def squeezed(code: str) -> str:
    """Only the letters and digits, in lower case: "AJ-2041" is "aj2041"."""
    return re.sub(r"[\W_]", "", fold(code))


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A Stemmer is not safe to share between threads, and is cheap to make.
    return str(Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return [stem(word) for word in words(text) if word not in STOPWORDS]


def is_pleasantry(text: str) -> bool:
    return set(words(text)) <= STOPWORDS | PLEASANTRIES


def is_thanks(text: str) -> bool:
    """Whether it needs no reply. A bare "yes" may be the answer that somebody is waiting for."""
    said = fold(text)
    return is_pleasantry(said) and bool(CLOSING.search(said)) and not WANTS_MORE.search(said)


def is_link(text: str) -> bool:
    return text.startswith(("https://", "http://")) and len(text.split()) == 1


def is_address(text: str) -> bool:
    """In a mail's header, =? would begin an encoded word that may hold anything."""
    return len(text) <= 254 and text.isascii() and "=?" not in text and bool(EMAIL.fullmatch(text))


def mailbox_of(address: str) -> str:
    """Ann+1@ and ann+2@ reach one person, and Gmail ignores dots too."""
    name, _, domain = address.casefold().partition("@")
    name = name.partition("+")[0]
    return f"{name.replace('.', '')}@gmail.com" if domain in ("gmail.com", "googlemail.com") else f"{name}@{domain}"


def numbers(text: str) -> set[Decimal]:
    """Every quantity in the text, so that "$98.00" equals "98" and "two years" equals "2 years"."""
    in_words = NUMBER.sub(";", fold(text)).replace("-", " ")
    spelled = _CARDINAL.findall(alpha2digit(in_words, "en", threshold=2))  # A lone "one" is mostly a pronoun.
    return {Decimal(number.replace(",", "")) for number in (*spelled, *NUMBER.findall(text))}


def names(text: str) -> set[str]:
    """The words that have a capital without starting a sentence, in lower case."""
    return {fold(name) for name in re.findall(r"(?<![.!?:]) ([A-Z][^\W\d]+)", text)} - STOPWORDS


def sentences(text: str) -> list[str]:
    # The splitter would take an inch mark for the start of a quotation, and never split inside it.
    text = re.sub(r'(?<=\d)"', _INCH, text)
    text = re.sub(r"(?<=[ap]\.m)\.", _DOT, text)  # It would cut "by 1 p.m. Eastern on weekdays" in two.
    pieces = sentencex.segment("en", text)
    return [piece.replace(_INCH, '"').replace(_DOT, ".").strip() for piece in pieces if piece.strip()]


def clauses(text: str) -> list[str]:
    """A message cut at its punctuation, which chat uses more loosely than prose does."""
    return [part.strip() for part in re.split(r"(?<=[.?!;,])\s+|\s[-\u2013\u2014]\s|\n", text) if part.strip()]


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    """A form that a word shares with its plural, unless the dictionary takes that for a verb, as it does "shelves".

    The dictionary lacks such words as "keycaps", so a last s is dropped too.
    """
    word = word.removesuffix("'s")
    if word.endswith("es"):
        word = simplemma.lemmatize(word, "en").lower()
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def whole_percent(share: float) -> int:
    """A half is rounded up, as people expect."""
    return int(round(share * 100, 6) + 0.5)


def percent(share: float) -> str:
    """With a decimal only where it has one: "5%", "2.5%"."""
    return f"{round(share * 100, 1):g}%"


def duration(seconds: float | None) -> str:
    """ "45 s", "12 min", "3 h 5 min" or "2 d 4 h"."""
    if seconds is None:
        return "\u2013"
    minutes = round(seconds / 60)
    if seconds < 59.5 or minutes < 60:
        return f"{round(seconds)} s" if seconds < 59.5 else f"{minutes} min"
    parts = (
        {"h": minutes // 60, "min": minutes % 60} if minutes < 1440 else {"d": minutes // 1440, "h": minutes // 60 % 24}
    )
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
