"""The messages that need no interpreter: a button, a bare yes, a bare greeting, or nothing but a detail."""

import re

from bot.core.text import EMAIL, is_address, terms, words
from bot.locales import chat
from bot.understanding import risk_floor, typed_addresses
from bot.understanding.commands import Chat, Command, Confirm, LeaveEmail, Question, SetDetails, WantPerson
from bot.understanding.consent import is_bare_yes
from bot.understanding.situation import Situation, Slot
from models.approvals import Kind

ORDINALS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "last": -1}
ORDINAL = re.compile(rf"(?:\bthe |^)({'|'.join(ORDINALS)})(?: one\b|(?=\W*$))", re.I)
CODE = re.compile(r"(?<![\w#@.-])(\d{3})[ -]?(\d{3})(?![\w@-])", re.A)
ORDER_NUMBER = re.compile(r"#?(\d{1,12})", re.A)
GREETINGS, THANKS = ("hi", "hello", "hey"), ("thanks", "thank you")


def commands_in(situation: Situation) -> tuple[Command, ...]:
    """None at all for a message that has to be read."""
    found = _pressed(situation) or tuple(filter(None, [_picked(situation) or _bare(situation)]))
    return tuple(each if each.words else each.model_copy(update={"words": situation.message}) for each in found)


def _pressed(situation: Situation) -> tuple[Command, ...]:
    buttons = {chat.ASK_THE_TEAM: WantPerson(), **situation.buttons}
    labels = dict.fromkeys(situation.message.splitlines())  # A double click sends one twice.
    by_words = {tuple(words(label)): each for label, each in buttons.items() if len(words(label)) > 1}
    found = [buttons.get(label) or by_words.get(tuple(words(label)) if "?" not in label else ()) for label in labels]
    if not all(found):
        return ()
    pressed = list(filter(None, found))
    if len(pressed) > 1 and all(isinstance(each, SetDetails) and each.items for each in pressed):
        return (
            SetDetails(items=tuple(item for each in pressed if isinstance(each, SetDetails) for item in each.items)),
        )
    return tuple(pressed) if len(pressed) == 1 else ()


def _picked(situation: Situation) -> Command | None:
    """A product's or an item's button, by its place, by words that only its label has, or by a yes to the only one."""
    message = situation.message.strip(".! ")
    products = {label: each for label, each in situation.buttons.items() if isinstance(each, Question)}
    lines = [each for each in situation.buttons.values() if isinstance(each, SetDetails) and _names_a_line(each)]
    listed: list[Command] = [*products.values(), *lines]
    if (ordinal := ORDINAL.fullmatch(message)) and listed and (place := ORDINALS[ordinal[1].lower()]) < len(listed):
        return listed[place]
    said = set(terms(message))
    meant = [each for label, each in products.items() if is_bare_yes(message) or (said and said <= set(terms(label)))]
    return meant[0] if len(meant) == 1 else None


def _names_a_line(details: SetDetails) -> bool:
    return any(item.line for item in details.items)


def _bare(situation: Situation) -> Command | None:
    message = situation.message
    said = " ".join(words(message))
    if is_bare_yes(message) and (situation.awaited or not situation.topic or " " not in said):
        return Confirm()  # After an answer, "please do" may ask for what the answer described.
    if said in (*GREETINGS, *THANKS):
        return Chat(kind="greeting" if said in GREETINGS else "thanks")
    if risk_floor.only_asks_for_a_person(message):
        return WantPerson()
    if situation.expects_code and (code := CODE.fullmatch(message.strip(". "))):
        return SetDetails(code=code[1] + code[2])
    if situation.request is Kind.ADDRESS and typed_addresses.is_only_an_address(message):
        return SetDetails(address=message)
    return _bare_detail(situation)


def _bare_detail(situation: Situation) -> Command | None:
    emails = [email.strip("'.") for email in EMAIL.findall(situation.message)]
    rest = EMAIL.sub(" ", situation.message).strip(" \n,.")
    if len(emails) > 1 or not all(map(is_address, emails)):
        return None
    if emails and not rest:
        is_for_the_team = situation.is_waiting and not situation.awaited
        return LeaveEmail(email=emails[0]) if is_for_the_team else SetDetails(email=emails[0])
    if (number := ORDER_NUMBER.fullmatch(rest)) and (emails or situation.awaited is Slot.ORDER):
        return SetDetails(order_number=number[1], email="".join(emails))
    return None
