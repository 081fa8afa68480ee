"""A reply as a letter. It has no buttons, and no page to stay on."""

from bot.locales import orders, requests
from bot.locales.grammar import listed, quoted

NO_SUBJECT = "Your message"
SOURCES = "Sources:"
MOST_IN_A_SENTENCE = 3
FOR_MAIL = {
    orders.NOT_FOUND: (
        "I couldn't find an order with that number for the address that you wrote from. "
        "If you ordered with another address, please write from that one."
    ),
    requests.WHAT_ADDRESS: "What's the new address? Please write it on one line, with commas between its parts.",
    "I've asked someone from the team to join, and they'll reply here": "I've asked the team, and they'll write to you",
    "who will reply here": "who will write to you",
    "and will reply here": "and will write to you",
    "please say yes or press the button": "please reply with a yes",
    "reply in this chat": "write to you",
    "Please type it here.": "Please send it in your reply.",
}


def reworded(text: str) -> str:
    for in_a_chat, in_a_letter in FOR_MAIL.items():
        text = text.replace(in_a_chat, in_a_letter)
    return text


def choices(labels: list[str]) -> str:
    if len(labels) > MOST_IN_A_SENTENCE or any("," in label for label in labels if label not in requests.CONSENTS):
        return "\n".join(["You can reply with one of these:", *(f"- {label}" for label in labels)])
    return f"You can reply with {listed([quoted(label) for label in labels], 'or')}."


def correcting(text: str) -> str:
    return f"We need to correct our earlier message. It should have read:\n\n{text}"


def taking_back(text: str) -> str:
    return f"Please disregard our earlier message that began {quoted(' '.join(text.split()[:6]))}."


def not_taken(name: str, cause: str) -> str:
    return f"{name} was not taken. {cause}"


def signed_by_the_bot(shop: str) -> str:
    return f"An AI assistant wrote this for {shop}. To reach a person, reply and ask for one."


def signed_by(names: list[str], shop: str) -> str:
    return ", ".join([*names, shop])
