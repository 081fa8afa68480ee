"""Find a promise that no code made. The bot can refund nothing, agree to nothing and summon nobody by saying so."""

import re
from collections.abc import Sequence

from bot.core.text import fold, sentences, terms
from bot.knowledge.sources import Source, SourceKind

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
            r"\b(?:refund|discount|credit|replacement|exception|cancellation|team|agent|manager)\b[^.!?]{0,20}"
            r"\bha(?:s|ve) been (?:issued|approved|applied|granted|processed|sent|made|notified|alerted|informed)",
            r"^\W*(?:deal|agreed|i agree|(?:refund|discount|exception|return) (?:approved|granted|issued))\b",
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
        if _is_done_for_you(said) or (OFFERED.search(said) and not any(_published(said, source) for source in cited)):
            return sentence
    return None


def unpublished(text: str, cited: Sequence[Source]) -> str | None:
    """Like `promised`, for a draft whose wording a verifier has judged: an offer need only rest on a page."""
    cites_a_page = any(source.kind not in (SourceKind.PRODUCT, SourceKind.FIELD) for source in cited)
    for sentence in sentences(text):
        said = fold(sentence)
        if _is_done_for_you(said) or (OFFERED.search(said) and not cites_a_page and not _is_about_selling(said)):
            return sentence
    return None


def _is_about_selling(said: str) -> bool:
    """ "We can sell it in blue" and "you can get a matching lid" have a favour's word, and are none."""
    return not OFFERED.search(re.sub(r"sell|match", "", said))


def _is_done_for_you(said: str) -> bool:
    # "Once your order has been packed, ..." and the quoted question "Can I get a refund?" claim nothing.
    condition = r"\b(?:if|when|once|after|until|unless|before) (?:your|the|a) (?:(?!\b(?:i|we)\b)[^,.])*"
    question = r"\u201c(?:can|do|does|how|what|will|is|are)\b[^\u201d]*\?"
    return bool(DONE_FOR_YOU.search(re.sub(f"{condition}|{question}", "", said)))


def _published(said: str, source: Source) -> bool:
    """Whether the offer is the shop's own. Descriptions often come from suppliers, so they can offer nothing."""
    quote, own = fold(source.quote), set(terms(said))
    if source.kind is SourceKind.PRODUCT:
        return False
    if said in map(fold, sentences(source.quote)) or not OFFERED.search(said.replace(quote.rstrip("."), "")):
        return True
    keeps_condition = bool(CONDITION.search(said) or not CONDITION.search(quote))
    is_same_offer = set(re.findall(_FAVOUR, said)) <= set(re.findall(_FAVOUR, quote))
    return keeps_condition and is_same_offer and len(own & set(terms(source.text))) >= FAITHFUL * len(own)
