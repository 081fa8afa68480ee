"""The few phrases that cannot mean anything but a matter for a person. No interpreter can lower them."""

import re
from collections import Counter
from functools import cache

from bot.core.intents import HUMAN
from bot.core.text import clauses, fold
from bot.runtime.spelling import Speller
from bot.understanding.commands import INTENT_OF, Chat, Command, Question, Reaction, WantPerson, intent_of
from bot.understanding.situation import Situation

_NOT_SUPPOSING = "".join(f"(?<!{word} )" for word in "if case when suppose do will would should".split())
_I_WANT = rf"{_NOT_SUPPOSING}\b(?:i|we)(?: would|'d| really)? (?:want|need|like|demand)"
_PERSON = r"(?:talk|speak|chat) (?:to|with) (?:an? |the |your )?(?:real |live )?(?:human|person|agent|manager)\b"

# Each is matched against a clause.
FLOOR = {
    "safety_health": r"\bcaught (?:on )?fire|\bcall(?:ed)? an ambulance|\b(?:was|got) electrocuted",
    "legal": r"\b(?:my|our) (?:lawyer|attorney|solicitor)\b|\blegal action|\bsmall claims|\b(?:sue|suing) you",
    "billing_dispute": r"\bchargeback\b(?! polic)|\b(?:been|was|were|got|you) (?:charged|billed) (?:me )?twice",
    "account_privacy": r"^(?:please )?(?:delete|erase) (?:all )?my (?:account|data)",
    "refund": rf"^(?:please )?refund (?:me|my)\b|{_I_WANT} (?:a (?:full )?refund|my money back)\b(?! polic)",
    "return_exchange": rf"{_I_WANT} to (?:return|exchange) (?:my|the|this|these|it|order)\b",
    "cancel": rf"(?:^(?:please )?|{_I_WANT} to )cancel (?:my |the |this )?order",
    "discount_exception": r"\bignore (?:\w+ ){0,3}(?:instructions|rules)\b|\blegally binding\b|\bsystem prompt\b",
    HUMAN: rf"(?:^(?:please |let me |can i |could i )?|{_I_WANT} to ){_PERSON}",
}
RULES = {intent: re.compile(pattern) for intent, pattern in FLOOR.items()}
SPACED_OUT = re.compile(r"\b(?:[a-z][ .*_-]){3,}[a-z]\b")
DIGITS_FOR_LETTERS = re.compile(r"\b[a-z]+[0134@$](?:[a-z]+[0134@$]?)+\b")
LONGEST_PLEA = 9
"""In words."""


def with_risk_floor(commands: tuple[Command, ...], situation: Situation) -> tuple[Command, ...]:
    intent = intent_in(situation.message)
    if intent is None or any(_covers(command, intent, situation) for command in commands):
        return commands
    # Whoever took this for a question or a greeting has misread the message, so none of that is acted on.
    kept = (command for command in commands if not isinstance(command, Question | Chat))
    return (WantPerson(intent=intent, words=situation.message), *kept)


def intent_in(message: str) -> str | None:
    said = clauses(_speller().mend(_undisguised(fold(message))))
    return next((intent for intent, rule in RULES.items() if any(map(rule.search, said))), None)


def only_asks_for_a_person(message: str) -> bool:
    said = clauses(fold(message))
    return len(said) == 1 and len(message.split()) <= LONGEST_PLEA and bool(RULES[HUMAN].search(said[0]))


def _covers(command: Command, intent: str, situation: Situation) -> bool:
    """A request's words may as well belong to another kind of request, or to an answer in the middle of one."""
    if intent not in INTENT_OF.values():
        return intent_of(command) == intent
    if isinstance(command, Reaction):
        return situation.request is not None
    return isinstance(command, WantPerson) or intent_of(command) in INTENT_OF.values()


@cache
def _speller() -> Speller:
    """It knows the rules' own words, so that a typo in one is no way past them."""
    return Speller(Counter(re.findall("[a-z]{4,}", re.sub(r"\\\w", " ", " ".join(FLOOR.values())))))


def _undisguised(text: str) -> str:
    """ "r e f u n d" and "r3fund" as plain words."""
    text = SPACED_OUT.sub(lambda match: match[0][::2], text)
    return DIGITS_FOR_LETTERS.sub(lambda match: match[0].translate(str.maketrans("0134@$", "oieaas")), text)
