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
DROPPED = "No problem. Is there anything else I can help with?"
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
_MAY_SHIP = "I can't change an order myself, and it may still ship until a person confirms."
_WHY = {
    "high_risk": "This needs a person.",
    "no_answer": "I can't find that in the shop's information.",
    "low_confidence": _NO_GUESS,
    "unsupported": _NO_GUESS,
    "promise": _NO_GUESS,
    "other_language": "Sorry, I can only answer that in English.",
    "conflict": "The shop's pages say different things about that, and I'd rather not guess.",
    "still_unclear": "Sorry, I still haven't understood.",
    "order_details": "I can't look up an order without its number and email.",
    "order_not_found": "I can't find that order, and there are no more tries for now.",
    "unverified": "A person will need to check that it's you.",
    "store_down": orders.STORE_DOWN,
    "request_filed": "Thanks.",
    "request_unfinished": "No problem, a person can take it from here.",
    "request_open": "",
    "request_withdrawn": "",
    "parcel_late": "I'm sorry that it hasn't reached you. A person should look into it.",
    "parcel_missing": "I'm sorry that it's marked as delivered and you don't have it. A person should look into it.",
    "custom_action": "",
    "action_failed": "Sorry, I can't finish that just now.",
    "paused": "Thanks for your message.",
    "shadow": "Thanks for your message.",
    "attachment": "Thanks. I can't look at files myself.",
    "unreadable": "Thanks for your message.",
    "returned": "Welcome back.",
}
_WHY_RISKY = {
    "human": "Of course.",
    "anger": "I'm sorry about this.",
    "damaged_missing": "I'm sorry to hear that.",
    "safety_health": "I don't want to guess about health or safety. If anyone is in danger, call emergency services.",
    "cancel": _MAY_SHIP,
    "address_change": _MAY_SHIP,
    "refund": "Refunds are decided by a person.",
    "return_exchange": "Returns and exchanges are decided by a person.",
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
UNSTEADY = "I read the shop's information more than once, and didn't always reach this answer."
MAY_NOT_COVER = "What I can't confirm is that it covers exactly what you asked."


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
    return f"My own inference, which the shop doesn't state: {sentence}"


def unconfirmed(sentence: str) -> str:
    return f"I couldn't confirm this part: {quoted(sentence)}"


def unmentioned(words: Sequence[str]) -> str:
    return f"That doesn't mention {listed([quoted(word) for word in words], 'or')}, so I can't confirm that part."
