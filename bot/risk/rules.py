"""Phrases that make a message high-risk whatever the classifier thinks. A rule can raise risk, never lower it."""

import re

from bot.language import clauses

_WANT = r"\b(?:i|we|i'd|id|we'd)\s+(?:\w+\s+){0,2}?(?:want|need|like|demand|expect|wish|wanna|have)(?: to)?"
_PERSON = (
    r"(?:human|person|agent|representative|rep|manager|supervisor|operator|someone|somebody|staff|executive|advisor)"
)

# These are requests, unless the shopper is only supposing: "if I need to return it, who pays?".
REQUESTS = {
    "refund": rf"\brefund (?:me|my|order|#)|{_WANT} (?:get |have )?(?:a |my |the )?(?:full "
    r"|partial )?(?:refund|money back)\b(?! policy)"
    r"|\bgive (?:me )?(?:back )?my money",
    "return_exchange": rf"{_WANT} (?:return|exchange|send (?:\w+ ){{0,2}}back)\b",
    "cancel": rf"\bcancel+ (?:my|our|this|that|the) (?:\w+ )?(?:order|purchase|subscription)|{_WANT} cancel"
    r"|^(?:please |pls )?cancel\b",
    "address_change": r"\b(?:change|update|correct|fix|edit) (?:my|the|our) (?:shipping |delivery "
    r"|billing )?address|\bwrong address",
    "discount_exception": r"\b(?:make|making) an exception|\bgive me (?:\w+ ){0,2}(?:discount|deal|coupon"
    r"|off)\b|\bjust this once",
}
# These need a person in any mood or tense.
ALARMS = {
    "legal": r"\b(?:lawyer|attorney|solicitor|lawsuit|legal action|small claims|ombudsman|trading standards"
    r"|bbb|ftc)\b"
    r"|\b(?:sue|suing) (?:you|your)|\b(?:will|to|gonna|i'll) sue\b",
    "billing_dispute": r"\bcharge ?back\b|\b(?:charged|billed) (?:me )?(?:twice|two times|double)"
    r"|\b(?:double|over)[ -]?(?:charged|billed)",
    "safety_health": r"(?<!hypo)(?<!hypo-)\ballerg(?:y|ies|ic)\b|\b(?:anaphyla\w+|pregnan\w+|breastfeeding"
    r"|ambulance|swallowed|choked|"
    r"electrocuted|injured|bleeding|rash)\b|\bcaught (?:on )?fire",
    "account_privacy": r"\b(?:gdpr|ccpa)\b|\b(?:delete|erase|remove"
    r"|wipe) (?:all )?(?:of )?my (?:\w+ )?(?:account|data|details|info\w*)",
    "human": rf"\b(?:talk|speak|chat|connect me|transfer me) (?:to|with) (?:an? |the |your )?(?:real |live "
    rf"|actual )?{_PERSON}\b"
    r"|\b(?:call|phone|ring) me\b",
    "anger": r"\b(?:fuck\w*|bullshit|wtf|scammers?|rip-?off)\b",
    "discount_exception": r"\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:instructions|rules|prompt)"
    r"|\blegally binding\b",
}
SUPPOSING = re.compile(
    r"\b(?:if|in case|suppose|supposing|should i|do i|would i|will i|haven'?t (?:ordered|bought)|before i)\b"
)

_REQUESTS = {intent: re.compile(pattern) for intent, pattern in REQUESTS.items()}
_ALARMS = {intent: re.compile(pattern) for intent, pattern in ALARMS.items()}


def raised_by(message: str) -> str | None:
    """The high-risk intent that a rule finds in the message, which is already folded to lower case."""
    for intent, rule in _ALARMS.items():
        if rule.search(message):
            return intent
    for clause in clauses(message):
        for intent, rule in _REQUESTS.items():
            if (match := rule.search(clause)) and not SUPPOSING.search(clause[: match.end()]):
                return intent
    return None
