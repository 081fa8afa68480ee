"""Score a text that was written elsewhere, by the local judges or by the shop's own model."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.answers.brief import Brief
from bot.answers.drafts import ADMITS_NOT_KNOWING, MARKS, Claim, Draft
from bot.answers.evidence import Evidence
from bot.answers.signals import consistency, grounding, prose, tokens, verified
from bot.answers.signals.cited_sources import lines_of
from bot.answers.signals.grounding import Sentence
from bot.answers.signals.scorer import Signals, score
from bot.answers.vetoes import against_its_words
from bot.core.profile import BUDGET
from bot.core.text import fold, sentences
from bot.knowledge.questions import Query
from bot.knowledge.search import rate
from bot.knowledge.sources import Source, SourceKind
from bot.llm.messages import Token
from bot.runtime import SHIPPED, Encoders
from bot.trust.rule import Rule, uncorrected
from bot.trust.signals import SIGNALS
from bot.turn import gate
from bot.turn.check_request import Check
from bot.turn.shop import Shop
from bot.understanding.commands import Topic
from bot.understanding.local.labels import TOPICS
from models.conversations import Decision

SHORT_REPLY = 200
"""In characters. A longer one is judged by its sentences alone, and not by whether one source answers the question."""


@dataclass(frozen=True)
class Marked:
    text: str
    support: float
    supported: bool
    invented: tuple[str, ...]


@dataclass(frozen=True)
class Checked:
    confidence: float
    decision: Decision
    sentences: list[Marked]
    signals: Signals


def check_text(request: Check, encoders: Encoders = SHIPPED) -> Checked:
    draft, question = as_draft(request, encoders), fold(request.question or "").strip()
    if is_short_reply(request):
        scored = score(draft, Query(question, question), draft.cited, encoders, quoted=False)
        found, signals = scored.sentences, scored.signals
        is_barred = bool(against_its_words(scored) or signals["conflict"])
        is_doubted = scored.doubt.forbids_answer
    else:
        found = grounding.ground(draft.claims, question, encoders)
        signals = _of_prose(draft, found, encoders, is_an_answer=bool(question))
        is_barred = not draft.cited or any(sentence.is_baseless for sentence in found)
        is_doubted = not all(sentence.supported for sentence in found)

    topic = Topic(encoders.message_model().read(question or draft.text[:SHORT_REPLY]).likeliest(TOPICS))
    return _decided(draft, topic, found, signals, is_barred=is_barred, is_doubted=is_doubted)


def verify_text(request: Check, shop: Shop) -> Checked:
    """As a draft of the shop's trusted model is verified. Raises ModelFailed."""
    asked = (request.question or "").strip()
    sources = _sources(request)
    draft = _with_sources(request, sources)
    brief = Brief(asked, Query(fold(asked), fold(asked)), (), Evidence(sources))
    verdict = shop.verifier.verify(brief, draft)
    scored = verified.score(brief, draft, verdict, shop.encoders)
    is_barred, is_doubted = bool(against_its_words(scored)), scored.doubt.forbids_answer
    return _decided(draft, None, scored.sentences, scored.signals, is_barred=is_barred, is_doubted=is_doubted)


def _decided(
    draft: Draft, topic: Topic | None, found: Sequence[Sentence], signals: Signals, *, is_barred: bool, is_doubted: bool
) -> Checked:
    calibrator = uncorrected("written")
    rule = Rule(calibrator, calibrator.threshold_for(BUDGET))
    decision = gate.weigh(rule, signals, draft.text, topic, sendable=not is_doubted)
    decision = Decision.ESCALATE if is_barred or not draft.knows else decision
    marked = [Marked(each.text, each.support, each.supported, each.invented) for each in found]
    return Checked(rule.confidence(signals), decision, marked, signals)


def is_short_reply(request: Check) -> bool:
    is_an_answer = bool((request.question or "").strip()) and not prose.SILENT.search(fold(request.text))
    return is_an_answer and len(request.text) <= SHORT_REPLY


def as_draft(request: Check, encoders: Encoders = SHIPPED) -> Draft:
    cited = _sources(request)
    if cited and is_short_reply(request):
        cited = _by_relevance(cited, fold(request.question or ""), encoders)
    return _with_sources(request, cited)


def _sources(request: Check) -> tuple[Source, ...]:
    return tuple(Source(SourceKind.PAGE, "", "", source.strip()) for source in request.sources if source.strip())


def _with_sources(request: Check, cited: tuple[Source, ...]) -> Draft:
    text = MARKS.sub("", request.text)
    return Draft(
        tuple(Claim(sentence, cited) for line in text.splitlines() for sentence in _sentences(line)),
        cited,
        knows=not ADMITS_NOT_KNOWING.match(text),
        tokens=tuple(
            Token(each.token, each.logprob, tuple((top.token, top.logprob) for top in each.top_logprobs or []))
            for each in request.logprobs or []
        ),
        samples=tuple(request.samples or ()),
    )


def _sentences(line: str) -> list[str]:
    """The "1." of a numbered list is no sentence."""
    mark = found[0] if (found := prose.LIST_MARK.match(line)) else ""
    first, *rest = sentences(line.removeprefix(mark)) or [""]
    return [(mark + first).strip(), *rest] if first else []


def _by_relevance(sources: Sequence[Source], question: str, encoders: Encoders) -> tuple[Source, ...]:
    """Long sources are cut into sentences, as imported pages are."""
    lines = [Source(SourceKind.PAGE, "", "", line) for source in sources for line in lines_of(source)]
    return tuple(rate(Query(question, question), lines, encoders))


def _of_prose(draft: Draft, found: Sequence[Sentence], encoders: Encoders, *, is_an_answer: bool) -> Signals:
    signals = dict.fromkeys(SIGNALS) | grounding.signals(found) | tokens.signals(draft.tokens)
    signals |= consistency.signals(draft.text, draft.samples, consistency.by_entailment(encoders))
    estimate = grounding.all_borne_out(found) if draft.cited else 0.0
    # The weights come from long answers, whose readers forgive a loose paraphrase. An advert's would not.
    return signals | {"estimate": estimate if is_an_answer else min(estimate, signals["support"] or 0.0)}
