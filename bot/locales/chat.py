"""The bot's own words around an answer, a question back or a handoff."""

from collections.abc import Sequence

from bot.locales import orders
from bot.locales.grammar import joined, listed, quoted, the

ASK_THE_TEAM = "Talk to a person"
GREETING = "Hello! I'm the shop's AI assistant. What can I help you with?"
ANYTHING_ELSE = "Glad to help. Is there anything else you'd like to know?"
GOODBYE = "Goodbye, and thanks for stopping by."
GOODBYE_FOR_NOW = "Goodbye. The team has your message, and their reply will be here when you come back."
OFF_TOPIC = "I can only help with this shop: its products, delivery, returns and your orders."
GO_ON = "I'm here. What else would you like to know?"
STILL_WAITING = "I'm here, and the team has your message. They'll reply in this chat as soon as they're free."
NO_PROBLEM = "No problem."
WHAT_ELSE = "Is there anything else I can help with?"
TRY_AGAIN = "Sorry that didn't help. Could you put it another way, so that I can try again?"
LEFT_THE_QUEUE = "I've let the team know that you no longer need them."
STILL_WITH_THE_TEAM = "The team still has your messages, and will reply here."
STILL_NEED_THE_TEAM = "The team still has your messages. If you no longer need a reply, let me know."
ALL_SET = "I don't need the team now"
NO_HURRY = "No hurry."
WELCOME = "You're welcome."
NOT_CAUGHT = "Sorry, I didn't catch that."
SAY_MORE = "Could you tell me a little more about what you'd like to know?"
WHAT_NEED = "Happy to help you choose. What's it for, and do you have a budget in mind?"
WHICH_PRODUCT = "Which product do you mean?"
AS_FOR_THE_REST = "As for the rest:"
SHOP_DETAILS = "Shop details"
TEAM_ANSWER = "Answer from our team"
HOURS = "Opening hours"
TODAY = "Today's date"
SHOP_NOTICE = "Notice from the shop"

_NO_GUESS = "I'm not sure about that, and I'd rather not guess."
_MAY_SHIP = "I'll pass that on right away. Until it's confirmed, the order may still ship."
_WHY = {
    "case": "Thanks for the details.",
    "no_alert": "I can't set up that email myself.",
    "high_risk": "That's one for the team.",
    "no_answer": "Sorry, I can't find the answer to that.",
    "low_confidence": _NO_GUESS,
    "unsupported": _NO_GUESS,
    "promise": _NO_GUESS,
    "other_language": "Sorry, I can only answer that in English.",
    "conflict": "Our pages say different things about that, and I'd rather not guess.",
    "still_unclear": "Sorry, I still haven't understood.",
    "no_help": "Sorry that I haven't been able to help.",
    "repeated": "Sorry, it seems that I haven't answered that for you.",
    "order_details": "I can't look up an order without its number and email, but the team can help.",
    "order_not_found": "Sorry, I still can't find that order, and I have no more tries for now.",
    "unverified": "We'll need to check that it's you another way.",
    "store_down": orders.STORE_DOWN,
    "request_filed": "Thanks, I've sent your request.",
    "request_unfinished": "No problem, the team can take it from here.",
    "request_open": "",
    "request_withdrawn": "",
    "parcel_late": "I'm sorry that it hasn't reached you. We'll look into it.",
    "parcel_missing": "I'm sorry that it's marked as delivered and you don't have it. We'll look into it.",
    "custom_action": "",
    "action_failed": "Sorry, I can't finish that just now.",
    "paused": "Thanks for your message.",
    "shadow": "Thanks for your message.",
    "attachment": "Thanks for sending that. I can't look at files myself.",
    "unreadable": "Thanks for your message.",
    "returned": "Welcome back.",
}
_WHY_RISKY = {
    "human": "Of course.",
    "anger": "I'm sorry about this.",
    "legal": "I'm sorry that it has come to this.",
    "damaged_missing": "I'm sorry to hear that.",
    "billing_dispute": "Sorry about that. We'll look into the charge.",
    "safety_health": "I'm very sorry to hear that. If anyone is hurt or in danger, please call emergency services.",
    "account_privacy": "The team looks after accounts and personal data.",
    "cancel": _MAY_SHIP,
    "address_change": _MAY_SHIP,
    "refund": "I'm sorry that it didn't work out.",
    "return_exchange": "Sorry that it isn't right. Let's sort it out.",
    "discount_exception": "I can't agree to discounts or exceptions myself.",
}
_HOW_SURE = [
    (0.75, "This is probably right."),
    (0.6, "I think this is right, but I'm not certain."),
    (0.0, "I'm not sure about this one; it's the closest I found."),
]
HANDOFF_IN = {
    "de": "Ich habe jemanden aus dem Team gebeten, Ihnen hier zu antworten.",
    "es": "He pedido a una persona del equipo que te responda aquí.",
    "fr": "J'ai demandé à un membre de l'équipe de vous répondre ici.",
    "it": "Ho chiesto a una persona del team di risponderti qui.",
    "nl": "Ik heb iemand van het team gevraagd om je hier te antwoorden.",
    "pt": "Pedi a alguém da equipe que responda aqui.",
}
IN_ENGLISH = {
    "de": "Der Shop schreibt dazu, auf Englisch:",
    "es": "Esto es lo que dice la tienda, en inglés:",
    "fr": "Voici ce qu'indique la boutique, en anglais :",
    "it": "Ecco cosa dice il negozio, in inglese:",
}
UNSTEADY = "Our pages could be read another way, though."
MAY_NOT_COVER = "I can't be sure that it covers exactly what you asked."


def why_handed_off(reason: str, risky_intent: str | None) -> str:
    return _WHY_RISKY.get(risky_intent or "") or _WHY.get(reason, "Sorry, I can't answer that just now.")


def team_asked(*, is_waiting: bool) -> str:
    if is_waiting:
        return "I've added it for the team, who will reply here."
    return "I've asked someone from the team to join, and they'll reply here as soon as they're free."


def which_of(titles: Sequence[str], *, guessed: bool) -> str:
    names = listed([the(title) for title in titles], "or")
    return joined("I can't find a product by that name." if guessed else "", f"Do you mean {names}?")


def about(title: str) -> str:
    return f"Here's {the(title)}. What would you like to know about it?"


def suggested(products: list[str]) -> str:
    return f"Have a look at {listed(products, 'or')}."


def as_for(question: str) -> str:
    return f"As for {quoted(question)}:"


def please_note(notice: str) -> str:
    return f"Please note: {notice}"


def how_sure(confidence: float) -> str:
    return next(words for least, words in _HOW_SURE if confidence >= least)


def inferred(sentence: str) -> str:
    return f"Our pages don't say so, but I'd expect this: {sentence}"


def unconfirmed(sentence: str) -> str:
    return f"I couldn't confirm this part: {quoted(sentence)}"


def unmentioned(words: Sequence[str]) -> str:
    return f"That doesn't mention {listed([quoted(word) for word in words], 'or')}, so I can't confirm that part."
