"""The bot's own words."""

from bot.handoff.reasons import Reason

ASK_THE_TEAM = "Talk to a person"
GREETING = "Hello! I'm the shop's AI assistant. What can I help you with?"
ANYTHING_ELSE = "Glad to help. Is there anything else you'd like to know?"
OFF_TOPIC = "I can only help with this shop: its products, delivery, returns and your orders."
WHICH_PRODUCT = "Which product do you mean?"
WHICH_OF_THESE = "Which of these do you mean?"
DID_YOU_MEAN = "I can't find a product by that name. Do you mean one of these?"
ORDER_AND_EMAIL = "I can check that. What's the order number, and the email you ordered with?"
ORDER_NUMBER = "Thanks. What's the order number?"
ORDER_EMAIL = "Thanks. Which email did you order with?"

_WHY = {
    Reason.HIGH_RISK: "This needs a person.",
    Reason.NO_ANSWER: "I can't find that in the shop's information.",
    Reason.LOW_CONFIDENCE: "I'm not sure about that, and I'd rather not guess.",
    Reason.UNSUPPORTED: "I'm not sure about that, and I'd rather not guess.",
    Reason.CONFLICT: "The shop's pages say different things about that, and I'd rather not guess.",
    Reason.STILL_UNCLEAR: "Sorry, I still haven't understood.",
    Reason.ORDER_NOT_FOUND: "I still can't find that order.",
}
_WHY_RISKY = {
    "human": "Of course.",
    "anger": "I'm sorry about this.",
    "damaged_missing": "I'm sorry to hear that.",
    "safety_health": "I don't want to guess about health or safety. If anyone is in danger, call emergency services.",
    "cancel": "I can't change an order myself, and it may still ship until a person confirms.",
    "address_change": "I can't change an order myself, and it may still ship until a person confirms.",
    "refund": "Refunds are decided by a person.",
    "discount_exception": "I can't agree to discounts or exceptions myself.",
}


def hedge(draft: str) -> str:
    return f"I'm not certain this answers your question, but it's the closest I found. {draft}"


def after_notice(notice: str, text: str) -> str:
    return f"Please note: {notice}\n\n{text}"


def handoff(reason: Reason, intent: str, *, waiting: bool) -> str:
    why = _WHY_RISKY.get(intent) if reason is Reason.HIGH_RISK else None
    why = why or _WHY.get(reason, "Sorry, I can't answer that just now.")
    if waiting:
        return f"{why} I've added it for the team, who will reply here."
    return f"{why} I've asked someone from the team to join, and they'll reply here as soon as they're free."
