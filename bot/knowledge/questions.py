"""Turn a message, its page and what was said before into a question that stands by itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from bot.core.text import STOPWORDS, clauses, fold, stem, terms, words
from bot.knowledge.catalogue import descriptions
from bot.knowledge.index import Index
from bot.knowledge.names import Listing, Mention, name_words
from bot.knowledge.places import Place, locate, names_in
from bot.knowledge.sources import Source, SourceKind
from bot.runtime.asking import DELIVERY, FIELDS, OF_THE_SHOP, SHOPPING, Asking, Asks, Mark, Span
from bot.runtime.encoders import Embedder

PRONOUN = re.compile(r"\b(it|its|it's|this|these|they|them|those|that one|one)\b")
POINTING = re.compile(r"\b(this|these)\b")
CONTINUES = re.compile(
    r"^\W*(?:(?:ok|okay|so|cool|great|thanks)\W+)?(?:and (?:what|how) about|what about|how about|and|or|same for)\b"
)
ASKS = re.compile(
    r"\b(how|what|which|where|when|who|why)\b|\?$|^(?:(?:and|but|so|also|ok)\s+)?(is|are|does|do|can|could|will|would|any)\b"
)
BESIDE = re.compile(r"\b(with|than|to|as|like|fits?|inside|into|and|from)\s+$")
LIKELY = 0.5
MEANT, A_RIVAL, WORTH_OFFERING = 0.75, 0.25, 0.12
"""Chances that a description is of a product. No answer is surer than its product, so below the first the bot asks."""


@dataclass(frozen=True)
class Said:
    """An earlier message."""

    by_shopper: bool
    text: str
    page: str | None = None


@dataclass(frozen=True)
class Query:
    text: str
    """The shopper's words, respelled, and completed from the conversation."""
    about_it: str
    """The same with the product's name replaced by "it", so that a passage cannot score by repeating the name."""
    products: tuple[Listing, ...] = ()
    """What it is about: nothing, one product, or several that fit equally well."""
    named: bool = False
    guessed: bool = False
    """The shopper may mean a product that the shop doesn't have."""
    asking: Asking = field(default_factory=Asking, compare=False)
    """What the message model reads in `text`."""
    in_view: Listing | None = field(default=None, compare=False)
    """What "it" would mean, though the question may be about another product."""
    described: float = field(default=0.0, compare=False)
    """Where the shopper described the product and did not name it, the chance that it is the one meant."""

    @property
    def places(self) -> tuple[Place, ...]:
        """Where the shopper may want something sent, the likeliest first."""
        return locate(" ".join(self.asking.marked(Mark.PLACE)))

    def with_their_own(self, place: str, measure: str) -> Self:
        """With the shopper's place and measurement as a hosted model read them."""
        given = {mark: text for mark, text in ((Mark.PLACE, place), (Mark.MEASURE, measure)) if text}
        kept = [span for span in self.asking.spans if span.mark not in given]
        return replace(self, asking=Asking(spans=(*kept, *(Span(mark, text, 0, 0) for mark, text in given.items()))))

    def as_put_to(self, source: Source) -> str:
        return self.about_it if source.kind in (SourceKind.PRODUCT, SourceKind.FIELD) else self.text


def core(text: str) -> str:
    """The part of a chatty message that asks something."""
    asking = [
        clause[match.start() :] if (match := ASKS.search(clause)) and match[1] else clause
        for clause in clauses(text)
        if ASKS.search(clause) and terms(clause)
    ]
    return " ".join(asking) or text


def understand(
    index: Index, message: str, page: str | None = None, history: Sequence[Said] = (), remembered: str | None = None
) -> Query:
    """`remembered` is the handle of the product that was last spoken of, however long ago."""
    question = _in_context(index, message, page, history, remembered)
    return question if question.asking.chances else replace(question, asking=_read(index, question.text))


def as_typed(index: Index, message: str, page: str | None) -> Query:
    """With only what the shop's own names and the atlas show. No model reads it."""
    text = " ".join(index.speller.mend(message).split())
    named = _about(index, text, Asking(), index.listings.get(page or ""))
    return named.with_their_own(next(iter(names_in(message)), ""), "")


def _read(index: Index, text: str) -> Asking:
    """Where the model marks only the start of one of the shop's names, the rest must not sway it: "coffee makers"."""
    model = index.encoders.message_model()
    asking, name = model.read(text).asking, index.names.find(text)
    things = (span for span in asking.spans if span.mark is Mark.THING)
    if not (name and (cut := next((span for span in things if name.start <= span.start < span.end < name.end), None))):
        return asking
    whole = Span(Mark.THING, text[cut.start : name.end], cut.start, name.end)
    spans = tuple(whole if span is cut else span for span in asking.spans if span is cut or not _overlap(name, span))
    return replace(model.read(text[: cut.end] + text[name.end :]).asking, spans=spans)


def _in_context(index: Index, message: str, page: str | None, history: Sequence[Said], remembered: str | None) -> Query:
    """A question that this rewords has yet to be read again."""
    question = _resolve(index, message, page, history, remembered)
    asked_before = [number for number, said in enumerate(history) if said.by_shopper]
    if not asked_before:
        return question
    last = history[asked_before[-1]]
    is_a_heading = frozenset(terms(question.text)) in index.headings - {frozenset()}
    leans = _leans_on_history(question) and (not is_a_heading or CONTINUES.match(question.text))
    lacks_a_place = question.asking.chance(*DELIVERY) > LIKELY and not question.asking.marked(Mark.PLACE)
    if not (leans or lacks_a_place):
        return question
    earlier = understand(index, last.text, last.page, history[: asked_before[-1]][-4:], remembered)
    if lacks_a_place and (where := earlier.asking.marked(Mark.PLACE)):  # "And how long does that take?"
        text = f"{question.text.rstrip('?')} to {where[0]}"
        return Query(text, text)
    if not leans:
        return question
    is_of_the_shop = earlier.asking.chance(*OF_THE_SHOP) > LIKELY
    if swapped := _swapped(question, earlier):
        return replace(swapped, asking=Asking())
    if question.products and not question.named and _asks_for_a_field(question.asking) and not is_of_the_shop:
        return _with_options_of(earlier, question)
    if is_of_the_shop and question.named and not earlier.named and CONTINUES.match(question.text):
        question = Query(question.text, question.text)  # "And for shoes?" asks for the rule, and not for a pair.
    return replace(_complete(question, earlier, index.encoders.embedder()), asking=Asking())


def _asks_for_a_field(asking: Asking) -> bool:
    """Whether it asks for a price or the like without saying of what: "how much?"."""
    return asking.chance(*FIELDS) > LIKELY and not asking.spans


def _swapped(question: Query, earlier: Query) -> Query | None:
    """ "And to Japan?" is the earlier question with another place in it."""
    for new in question.asking.spans:
        old = next((span for span in earlier.asking.spans if span.mark is new.mark), None)
        if old and not new.is_a_product and earlier.products in ((), question.products):
            text = f"{earlier.text[: old.start]}{new.text}{earlier.text[old.end :]}"
            return replace(earlier, text=text, about_it=earlier.about_it.replace(old.text, new.text))
    return None


def _with_options_of(earlier: Query, question: Query) -> Query:
    """After "is it in stock in blue?", "how much?" asks for the price, and of the blue one."""
    if earlier.products != question.products:
        return question
    options = {word for product in question.products for option in product.options for word in words(option)}
    said = words(" ".join([earlier.about_it, *earlier.asking.marked(Mark.OPTION)]))
    if not (named := " ".join(word for word in dict.fromkeys(said) if word in options - STOPWORDS)):
        return question
    text = f"{question.about_it.rstrip('?')} {named}"
    option = Span(Mark.OPTION, named, len(text) - len(named), len(text))
    return replace(question, text=text, about_it=text, asking=replace(question.asking, spans=(option,)))


def _resolve(index: Index, message: str, page: str | None, history: Sequence[Said], remembered: str | None) -> Query:
    text = " ".join(index.speller.mend(message).split())
    asking = _read(index, text)
    current = _in_view(index, text, page, history)
    if not current and (PRONOUN.search(text) or _asks_for_a_field(asking)):
        current = index.listings.get(remembered or "")
    if current and words(text) in map(words, current.options):  # An option by itself asks whether it can be had.
        asking = Asking({Asks.STOCK: 1.0}, (Span(Mark.OPTION, text, 0, len(text)),))
    subject = None if current and _asks_after_another(index, text, asking, current) else current
    return replace(_about(index, text, asking, subject), asking=asking, in_view=current)


def _mention(index: Index, text: str, asking: Asking) -> Mention | None:
    """The words that the model marks as a product come first. Elsewhere, a word of a title may be there by chance."""
    anywhere = index.names.find(text)
    marked = [span for span in asking.spans if span.mark is Mark.PRODUCT]
    if anywhere and (anywhere.coverage == 1 or any(_overlap(anywhere, span) for span in marked)):
        return anywhere
    for span in marked:
        if found := index.names.find(f"the {span.text}"):
            start = len(text[: span.start].removesuffix("the "))
            return replace(found, start=start, end=span.end, pointed_at=start < span.start or found.coverage > 0.3)
    is_marked = anywhere and any(span.is_a_product and _overlap(anywhere, span) for span in asking.spans)
    return anywhere if is_marked or asking.chance(*OF_THE_SHOP) < LIKELY else None


def _overlap(mention: Mention, span: Span) -> bool:
    return mention.start < span.end and span.start < mention.end


def _about(index: Index, text: str, asking: Asking, current: Listing | None) -> Query:
    mention = _mention(index, text, asking)
    if mention and current in mention.products:
        # In "does it fit an iPhone?", on the page of an iPhone case, the title's words are the question.
        is_subject = (mention.pointed_at or mention.coverage > 0.6) and not _is_object(text, mention)
        mention = replace(mention, products=(current,), stray="") if is_subject else None
    elif mention and current and not _moves_on(index, text, mention, current):
        mention = None
    is_of_a_product = asking.chance(*OF_THE_SHOP, *SHOPPING) < LIKELY
    is_in_view = current is not None and (mention is None or current in mention.products)
    if is_of_a_product and not is_in_view and (described := _described(index, text, asking, mention)):
        return described
    if mention:
        guessed = bool(mention.stray) and not any(
            stem(mention.stray) in index.words_of(p.handle) for p in mention.products
        )
        before = re.sub(r"\b(an?|my) $", "", text[: mention.start])
        return Query(text, f"{before}it{text[mention.end :]}", mention.products, named=True, guessed=guessed)
    return Query(text, text, (current,) if current else ())


def _in_view(index: Index, text: str, page: str | None, history: Sequence[Said]) -> Listing | None:
    """The product that "it" would mean: the one last spoken of, unless the shopper has since opened a page."""
    on_page = index.listings.get(page or "")
    if on_page and POINTING.search(text):
        return on_page
    for said in reversed(history[-2 if on_page else -6 :]):
        if on_page and said.page != page:
            break
        mention = index.names.find(index.speller.mend(said.text) if said.by_shopper else fold(said.text))
        # The bot always writes a title in full; a stray word of a quoted policy is no mention.
        if mention and (said.by_shopper or mention.coverage == 1):
            if on_page in mention.products or (on_page and not _moves_on(index, fold(said.text), mention, on_page)):
                break
            if len(mention.products) == 1:
                return mention.products[0]
    return on_page


def _asks_after_another(index: Index, text: str, asking: Asking, current: Listing) -> bool:
    """Whether it asks the price or stock of something that the product in view is not: "is chamomile in stock?"."""
    if asking.chance(*FIELDS) <= LIKELY:
        return False
    names = asking.marked(Mark.PRODUCT)
    if not (asking.spans or PRONOUN.search(text)) and (unmarked := index.names.find(text)):
        names = list(unmarked.words)
    return not set(terms(" ".join(names))) <= index.words_of(current.handle)


def _moves_on(index: Index, text: str, mention: Mention, current: Listing) -> bool:
    """Whether the shopper has turned to another product, or only used its words about the current one."""
    if _is_object(text, mention) or not (mention.pointed_at or mention.coverage > 0.6):
        return False
    if mention.coverage < 1 and {stem(word) for word in mention.words} <= index.words_of(current.handle):
        return False
    return mention.coverage > 0.6 or len(words(mention.products[0].title)) <= 6


def _is_object(text: str, mention: Mention) -> bool:
    """Whether the name stands beside the question's real subject: "is it warmer than the parka?"."""
    before = text[: mention.start]
    beside = BESIDE.search(before) and not CONTINUES.fullmatch(before.strip())
    return bool(beside or PRONOUN.search(clauses(before + "x")[-1]))


def _described(index: Index, text: str, asking: Asking, mention: Mention | None) -> Query | None:
    """For words that are no product's name, or that say more than the name in them: "the camp hat"."""
    spans = [span for span in asking.spans if span.is_a_product and (not mention or _overlap(mention, span))]
    if not spans or (mention and set(name_words(spans[0].text)) <= mention.words):
        return None
    span = spans[0]
    found = descriptions.matches(span.text, index)
    about_it = f"{text[: span.start].removesuffix('the ')}it{text[span.end :]}"
    rivals = [match for match in found if match.chance >= A_RIVAL]
    if (chance := sum(match.chance for match in rivals)) >= MEANT:
        meant = rivals[:1] if rivals[0].chance >= MEANT else rivals
        return Query(text, about_it, tuple(match.listing for match in meant), named=True, described=chance)
    is_borne_out = mention and rivals and mention.products == (rivals[0].listing,)  # "The green lunch bag"
    if is_borne_out or (mention and mention.coverage == 1):  # Or it may be a part: "the Dutch oven lid".
        return None
    near = tuple(match.listing for match in found[:3] if match.chance >= WORTH_OFFERING)
    near = near or (mention.products if mention else ())
    return Query(text, about_it, near, named=True, guessed=True) if near else None


def _leans_on_history(question: Query) -> bool:
    own = terms(question.about_it)
    if (
        CONTINUES.match(question.text)
        and len(own) <= 2
        and not ASKS.search(CONTINUES.sub("", question.text).strip(" ?"))
    ):
        return True
    if question.named:
        return not own and not ASKS.search(question.text.strip(" ?"))  # A bare name answers "which one?".
    if PRONOUN.search(question.text):
        return not question.products and len(own) <= 3
    return len(own) <= 1 and len(words(question.text)) <= 4


def _complete(question: Query, earlier: Query, embedder: Embedder) -> Query:
    """Borrow from the earlier question what this one leaves out."""
    new = [word for word in words(CONTINUES.sub("", question.about_it)) if word not in STOPWORDS]
    old = [word for word in words(core(earlier.about_it)) if word not in STOPWORDS]
    options = {word for product in question.products for option in product.options for word in words(option)}
    if question.named and not new:  # "And the carafe?"
        return replace(question, text=earlier.about_it, about_it=earlier.about_it)
    if CONTINUES.match(question.text) and new:  # "And to Japan?" takes the place of the word most like it.
        text = earlier.about_it
        likeness = embedder.remembered(old) @ embedder.remembered([" ".join(new)])[0] if old else []
        likeness = [alike + (word in options and new[0] in options) for word, alike in zip(old, likeness, strict=True)]
        if likeness and max(likeness) > 0.3:
            text = re.sub(rf"\b{re.escape(old[int(np.argmax(likeness))])}\b", " ".join(new), text, count=1)
        else:
            text = f"{text.rstrip('?')} {CONTINUES.sub('', question.about_it).strip()}"
        return replace(question, text=text, about_it=text)
    topic = " ".join(word for word in old if not (word in options and options & set(new)))
    text = (
        PRONOUN.sub(topic, question.text, count=1)
        if PRONOUN.search(question.text) and topic
        else f"{question.text.rstrip('?')} {topic}".strip()
    )
    return replace(question, text=text, about_it=text)
