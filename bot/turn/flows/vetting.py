"""From a scored draft to an outcome. Whether one that no veto stops is sure enough is for the gate to say."""

from dataclasses import replace

from bot.answers import vetoes
from bot.answers.candidates import Candidate
from bot.conversations.reasons import Reason
from bot.locales.grammar import the
from bot.turn.dialogue import Dialogue
from bot.turn.flows import suggestions
from bot.turn.outcomes import Answer, Attempt, Handoff


def vetted(candidate: Candidate, asked: str, dialogue: Dialogue) -> Answer | Handoff:
    attempt = _attempt(candidate, asked, dialogue)
    if candidate.needs_a_person:
        return Handoff(Reason.HIGH_RISK, attempt)
    if not (veto := vetoes.against(candidate, dialogue.shop.knowledge)):
        return Answer(Reason.CONFIDENT, attempt, suggestions.cards_for(attempt, dialogue.shop))
    if veto.reason is Reason.NO_ANSWER:  # Another's row must not be offered to the agent either.
        return Handoff(veto.reason)
    return Handoff(veto.reason, replace(attempt, sources=(*attempt.sources, *filter(None, [veto.rival]))))


def _attempt(candidate: Candidate, asked: str, dialogue: Dialogue) -> Attempt:
    draft, score = candidate.draft, candidate.score
    earlier = (f"{'Shopper' if said.by_shopper else 'Shop'}: {said.text}" for said in dialogue.history[-2:])
    about = (f"Taken to be about {the(product.title)}" for product in candidate.question.products[:1])
    return Attempt(
        draft.text,
        score.confidence,
        draft.cited,
        score.signals,
        score.doubt,
        question=asked.strip(),
        context=(*earlier, *about),
        sample=candidate.sample,
    )
