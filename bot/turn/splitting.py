"""Several questions in one message: take them apart, and put their replies together."""

import re
from dataclasses import replace

from bot.knowledge.questions import Said
from bot.language import fold, terms
from bot.turn import wording
from bot.turn.replies import Attempt, Inquiry, Reply
from models.conversations import Decision

MOST_QUESTIONS = 3
_OPENING = r"(?:what'?s?|how|when|where|which|who|is|are|does|do|can|could|will)\b"
JOINT = re.compile(
    rf"(?:(?<=\?)\s*|\n|,?\s+(?=(?:and|also|plus)\b))(?:(?:oh|and|also|plus|btw)\b,?\s*)*(?={_OPENING})", re.I
)
ASKS = re.compile(rf"(?:^|[.,!]\s*|\b(?:hi|hey|hello|so|but)\s+){_OPENING}|\?$")
# These only put the first question another way.
ECHOES = re.compile(r"\b(any ?(one|body)|which is it|is that (right|correct|true|normal)|help|advise|either|or not)\b")


def split(inquiry: Inquiry) -> list[Inquiry]:
    """Each question, as if those before it had been sent by themselves."""
    parts = [part.strip() for part in JOINT.split(inquiry.message) if _is_question(fold(part).strip())]
    if not 1 < len(parts) <= MOST_QUESTIONS:
        return [inquiry]
    said = tuple(Said(True, part, inquiry.page) for part in parts)
    return [replace(inquiry, message=part, history=inquiry.history + said[:n]) for n, part in enumerate(parts)]


def join(replies: dict[str, Reply]) -> Reply:
    """One reply to several questions: what is sure comes first, and the least sure part sets the decision."""
    sure = list({reply.text: reply for reply in replies.values() if reply.decision is Decision.ANSWER}.values())
    unsure = {asked: r for asked, r in replies.items() if r.decision not in (Decision.ANSWER, Decision.DECLINE)}
    rest = max(unsure.values() or replies.values(), key=lambda reply: reply.attempt.confidence)
    if len({(reply.decision, reply.text) for reply in unsure.values()}) > 1:  # One reply cannot ask back twice.
        rest = replace(rest, decision=Decision.ESCALATE)
    if not sure:
        return rest
    weakest = min(sure, key=lambda reply: reply.attempt.confidence).attempt
    sources = tuple(source for reply in sure for source in reply.attempt.sources)
    settled = Attempt("\n\n".join(reply.text for reply in sure), weakest.confidence, sources, weakest.signals)
    cards = tuple(dict.fromkeys(card for reply in sure for card in reply.cards))
    if not unsure:
        return replace(sure[0], text=settled.text, attempt=settled, cards=cards)
    leading = f"{settled.text}\n\n{wording.as_for(' '.join(unsure))}"
    return replace(rest, settled=replace(settled, text=leading), cards=cards)


def _is_question(part: str) -> bool:
    return bool(ASKS.search(part) and not ECHOES.search(part) and (terms(part) or "how much" in part))
