"""The local drafter. It reads rather than writes: it points at one source, and replies in that source's words."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax, logsumexp, softmax

from bot.answers.drafts import Claim, Draft
from bot.answers.framing import closed, frame
from bot.calibration.linear import logit
from bot.core.text import sentences
from bot.knowledge import conflicts
from bot.knowledge.questions import Query
from bot.knowledge.search.reading import read
from bot.knowledge.sources import Source, SourceKind
from bot.llm.messages import Token
from bot.runtime import Encoders
from bot.runtime.encoders import Floats

SAMPLES = 4
READ = 4
"""How many of the best sources are read closely."""
WITHIN_REACH = 3.0
"""About the most log-odds that a close reading can make up."""
WORTH_ADDING = -1.0
"""The log-odds from which a second line is given too."""
ON_SUBJECT, MOST_COMPANIONS = 0.4, 3
LONGEST_REPLY = 420
NEVER = -30.0
HOPELESS = 0.002
"""Below this the reader says that it doesn't know. Above it the best line goes to the scorer, and to the agent."""


class Reader:
    def __init__(self, encoders: Encoders) -> None:
        self._encoders = encoders

    def draft(self, question: Query, found: Sequence[Source]) -> Draft:
        sources, replies, logprobs = self._options(question, found)
        best = int(logprobs[1:].argmax())
        if np.exp(logprobs[best + 1]) <= HOPELESS:
            return Draft((), (), knows=False)
        # Choosing the source is the only decision, so the whole reply is one token.
        top = tuple((f"{number}. {each}", float(logprobs[number])) for number, each in enumerate(replies))
        others = self._companions(sources[best], sources, found, question)
        # It answers if any of its lines does.
        chosen = [best, *(sources.index(other) for other in others if other in sources)]
        token = Token(top[best + 1][0], float(logsumexp(logprobs[1:][chosen])), top)
        said = {sources[best]: replies[best + 1]} | {other: closed(other.quote) for other in others}
        claims = (Claim(sentence, (source,)) for source, text in said.items() for sentence in sentences(text))
        return Draft(tuple(claims), tuple(said), tokens=(token,))

    def _companions(
        self, first: Source, read_ones: list[Source], found: Sequence[Source], question: Query
    ) -> list[Source]:
        """Other lines of the same product or section that answer too. A blend's fibres often have a line each."""
        if first.cells or first.kind is SourceKind.ANSWER:  # The next row is for someone else.
            return []
        judged = zip(read_ones, read(question, read_ones, self._encoders), strict=True)
        answering = [other for other, each in judged if each.answers >= WORTH_ADDING and other.heading == first.heading]
        if first.product and first.on_subject >= ON_SUBJECT:  # The judge takes a handle's wood for the pan's material.
            answering = []
        on_subject = [other for other in found if other.product and other.on_subject >= ON_SUBJECT]
        kept: list[Source] = []
        for other in dict.fromkeys([*answering, *on_subject]):
            is_beside = bool(first.shared and other.shared) or (other.title, other.kind) == (first.title, first.kind)
            is_new = all(other.quote not in each.quote for each in (first, *kept))
            fits = sum(len(each.quote) for each in (first, *kept, other)) <= LONGEST_REPLY
            if is_beside and is_new and fits and not conflicts.disagree(first, other, self._encoders):
                kept.append(other)
        return kept[:MOST_COMPANIONS]

    def samples(self, question: Query, found: Sequence[Source]) -> tuple[str, ...]:
        """Each reply in proportion to its chance. No dice are thrown, so a question always gets the same decision."""
        _, replies, logprobs = self._options(question, found)
        picks = np.searchsorted(softmax(logprobs).cumsum(), (np.arange(SAMPLES) + 0.5) / SAMPLES)
        return tuple(replies[pick] for pick in picks)

    def _options(self, question: Query, found: Sequence[Source]) -> tuple[list[Source], list[str], Floats]:
        """The sources that it reads. Then each reply that could be given, silence first, and its log-probability."""
        sources = worth_reading(found)
        odds = [reading.answers for reading in read(question, sources, self._encoders)]
        replies = [" ".join(sentences(frame(source, question.text))) for source in sources]
        return sources, ["", *replies], self._pooled(sources, log_softmax([0.0, *odds]))

    def _pooled(self, sources: list[Source], logprobs: Floats) -> Floats:
        """A rule that is stated twice is no less sure for it, so the likeliest line takes its echoes' share."""
        if not sources:
            return logprobs
        best, pooled = int(logprobs[1:].argmax()), logprobs.copy()
        for number, source in enumerate(sources):
            if number != best and conflicts.agree(sources[best], source, self._encoders):
                pooled[best + 1], pooled[number + 1] = np.logaddexp(pooled[best + 1], pooled[number + 1]), NEVER
        return pooled


def worth_reading(sources: Sequence[Source]) -> list[Source]:
    """Of sources in order of relevance, those that a close reading might put first."""
    near = [s for s in sources[:READ] if logit(s.relevance) > logit(sources[0].relevance) - WITHIN_REACH]
    # A description that happens to share a word is no rival to the very field that was asked for.
    has_field = any(s.kind is SourceKind.FIELD and s.by_rule for s in near)
    return [s for s in near if not (has_field and s.kind is SourceKind.PRODUCT)]
