"""A model's reply, taken apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.core.text import PLEASANTRIES, STOPWORDS, sentences, terms, words
from bot.knowledge.sources import Source
from bot.llm.messages import Token

UNKNOWN = "UNKNOWN"
CITATION = re.compile(r"\s{0,4}\[(\d{1,4}(?:\s*,\s*\d{1,4})*)(?:\W+inferred)?\]", re.I)
INFERRED = re.compile(r"\s{0,4}[\[(](?:[\d\s,;]*)inferred[\])]", re.I)
MARKS = re.compile(rf"(?:{CITATION.pattern}|{INFERRED.pattern})+", re.I)
ADMITS_NOT_KNOWING = re.compile(rf"^\W*(?:{UNKNOWN}\b|(?i:unknown\W*?(?::|$)|(?:sorry\W+)?i (?:do not|don.t) know\b))")
REASONING = re.compile(r"\W*reasoning\W*:", re.I)
# A label opens a line or a sentence. "Buy with confidence - high quality" has none.
_LABEL = r"(?:^|(?<=[.!?\]>)]))[\s*#(]{0,20}"
ANSWER = re.compile(rf"{_LABEL}(?:final )?answer\**:[\s*]*", re.I | re.M)
STATED = re.compile(
    rf"{_LABEL}confidence(?: level)?\W*?[:=-]\W*(?:(?:very|fairly|quite) )?(high|medium|low)?\W*(.*)",
    re.I | re.M | re.S,
)
PADDING = re.compile(r"question|\bhelp|thank|let (me|us) know|feel free|hesitate|anything else", re.I)
EMPTY_WORDS = (STOPWORDS | PLEASANTRIES) - {"yes", "no", "not", "nope", "yep", "yeah"} | set(
    "excellent hope help asking reaching reach out feel free hesitate ask questions further other happy glad".split()
)


class Stated(StrEnum):
    """How sure the model says that it is."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Claim:
    """One sentence of a draft."""

    text: str
    cited: tuple[Source, ...]
    inferred: bool = False
    """The model says that it worked this out, and that no source states it."""


@dataclass(frozen=True)
class Draft:
    claims: tuple[Claim, ...]
    cited: tuple[Source, ...]
    knows: bool = True
    cites_missing: bool = False
    """It cites a source that it was never given."""
    tokens: tuple[Token, ...] = ()
    samples: tuple[str, ...] = ()
    stated: Stated | None = None
    stated_reason: str = ""
    working: tuple[str, ...] = ()
    """The sums and comparisons that it rests on, for code to redo."""

    @property
    def text(self) -> str:
        """What the shopper would read."""
        return " ".join(claim.text for claim in self.claims)


def spoken(reply: str) -> str:
    """The part of a reply that is meant for the shopper, without its marks."""
    start, end = _answer_span(reply)
    return MARKS.sub("", reply[start:end]).strip()


def parse(reply: str, sources: Sequence[Source], tokens: Sequence[Token] = ()) -> Draft:
    start, end = _answer_span(reply)
    answer = re.sub(r'^(?:1\. |"(?=[^"]*"$)(.*)")', r"\1", reply[start:end].strip())  # A list of one, or a quotation.
    # A mark after the full stop still belongs to the sentence before it.
    answer = re.sub(rf"([.!?][\"\u201d)]?)({MARKS.pattern})(?=\s|$)", r"\2\1", answer, flags=re.I)
    numbers, stated = _numbers(answer), STATED.search(reply, end)
    given = dict(enumerate(sources, 1))
    cited = tuple(given[number] for number in numbers if number in given) if numbers else _copied(answer, sources)
    claims = (
        Claim(text, tuple(given[n] for n in _numbers(sentence) if n in given) or cited, bool(INFERRED.search(sentence)))
        for sentence in sentences(answer)
        if (text := MARKS.sub("", sentence).strip()) and not _is_padding(text, cited)
    )
    return Draft(
        claims=tuple(claims),
        cited=cited,
        knows=not ADMITS_NOT_KNOWING.match(answer),
        cites_missing=len(cited) < len(numbers),
        tokens=_of_the_answer(tokens),
        stated=Stated(stated[1].lower()) if stated and stated[1] else None,
        stated_reason=" ".join(stated[2].split())[:300] if stated else "",
    )


def _copied(answer: str, sources: Sequence[Source]) -> tuple[Source, ...]:
    """Small models forget to cite. A reply that has every word from one source plainly rests on it."""
    said = set(terms(answer))
    return tuple(source for source in sources if said and said <= set(terms(f"{source.title} {source.text}")))[:1]


def _is_padding(sentence: str, cited: Sequence[Source]) -> bool:
    says_nothing = bool(PADDING.search(sentence)) and set(words(sentence)) <= EMPTY_WORDS
    return says_nothing and not any(sentence in source.quote for source in cited)


def _answer_span(reply: str) -> tuple[int, int]:
    """Reasoning with no answer after it leaves nothing, since reasoning is never for the shopper."""
    start = reply.rfind("</think>") + len("</think>") if "</think>" in reply else 0
    label = ANSWER.search(reply, start)
    if not label and (REASONING.match(reply, start) or "<think>" in reply[start:]):
        return 0, 0
    start = label.end() if label else start
    stated = STATED.search(reply, start)
    return start, stated.start() if stated else len(reply)


def _numbers(text: str) -> list[int]:
    return list(dict.fromkeys(int(number) for marks in CITATION.findall(text) for number in marks.split(",")))


def _of_the_answer(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """Without those of the reasoning, the marks and the stated confidence, which say nothing about the facts."""
    reply = "".join(token.text for token in tokens)
    (start, end), marks = _answer_span(reply), [found.span() for found in MARKS.finditer(reply)]
    kept, at = [], 0
    for token in tokens:
        first, at = at, at + len(token.text)
        is_a_mark = any(mark_start <= first and at <= mark_end for mark_start, mark_end in marks)
        if first < end and at > start and not is_a_mark:
            kept.append(token)
    return tuple(kept)
