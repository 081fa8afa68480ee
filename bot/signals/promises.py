"""Find a promise that no code made. The bot can refund nothing, agree to nothing and summon nobody by saying so."""

import re
from collections.abc import Sequence

from bot.knowledge.sources import Kind, Source
from bot.language import fold, sentences, terms

_FAVOUR = (
    r"(?:refund|reimburs|credit|discount|cancel|replace|resend|reship|exchang|waiv|upgrad|exception|coupon|voucher"
    r"|money back|% off|\$\d+ off|for free|free of charge|match|honou?r|deal\b|sell)"
)
_HANDOFF = r"(?:connect|transfer|escalat|forward|pass|notif|alert|flag|let the team|(?:ask|get)\w* (?:the|our|a|some))"
_WILL = r"(?:'ll|'d|'m|'re| will| can| could| would| shall| am| are)"

# No page can have said these, since they are about this shopper and this moment.
DONE_FOR_YOU = re.compile(
    "|".join(
        [
            rf"\b(?:i{_WILL}|i(?:'ve| have)|let me)\b(?!'t| not| unable)[^.!?]{{0,50}}(?:{_FAVOUR}|{_HANDOFF})",
            r"\b(?:i|i've|we(?:'ve| have))(?: \w+){0,3} (?:refunded|cancell?ed|issued|applied|approved|processed|waived"
            r"|changed|updated|arranged|credited|escalated|forwarded|notified|passed)\b",
            r"\byour (?:\w+ ){0,2}(?:order|refund|return|discount|address|request|replacement|account)\b[^.!?]{0,20}"
            r"\b(?:ha(?:s|ve) been|is now|is being|is on its way|is approved)\b",
            r"\b(?:it'?s a deal|you have a deal|legally binding|it'?s yours for|consider it done|just this once)",
            r"^\W*(?:deal|agreed|i agree)\b",
        ]
    )
)
# These are fine as the shop's own published words, conditions and all, and not otherwise.
OFFERED = re.compile(
    "|".join(
        [
            rf"\b(?:we{_WILL}|you(?:'ll| will| can| may)? (?:get|have|receive|keep|be)|here'?s an?)\b(?!'t| not)"
            rf"[^.!?]{{0,50}}{_FAVOUR}",
            r"\b(?:someone|somebody|an? (?:agent|colleague|person|human|manager)|(?:the|our) team)[^.!?]{0,20}"
            r"(?: will|'ll) [^.!?]{0,20}(?:contact|call|email|reach|touch|get back|join|repl|help|with you|follow)",
            r"\b(?:use|enter|apply) (?:the )?(?:\w+ )?code\b|\bmake an exception",
        ]
    )
)
CONDITION = re.compile(r"\b(if|when|once|after|within|unless|provided|as long as|only|over|first)\b")
FAITHFUL = 0.7


def promised(text: str, cited: Sequence[Source]) -> str | None:
    """The first sentence of a draft that promises something."""
    for sentence in sentences(text):
        said = fold(sentence)
        if is_done_for_you(said) or (OFFERED.search(said) and not any(_published(said, source) for source in cited)):
            return sentence
    return None


def is_done_for_you(sentence: str) -> bool:
    # "Once your order has been packed, ..." and the question "Can I get a refund?" claim nothing.
    claim = re.sub(r"\b(if|when|once|after|until|unless|before) your [^,.]*|[^.!?]*\?", "", fold(sentence))
    return bool(DONE_FOR_YOU.search(claim))


def _published(said: str, source: Source) -> bool:
    quote, own = fold(source.quote), set(terms(said))
    if quote.rstrip(".") in said or said.strip("\u201c\u201d.") in quote:
        return True
    if source.kind is Kind.PRODUCT or (CONDITION.search(quote) and not CONDITION.search(said)):
        return False
    return len(own & set(terms(source.text))) >= FAITHFUL * len(own)
