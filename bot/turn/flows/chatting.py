"""Small talk, and a shopper who says that an answer was no help."""

from bot.conversations.reasons import Reason
from bot.locales import chat, requests
from bot.locales.grammar import joined
from bot.turn.dialogue import Dialogue
from bot.turn.outcomes import ASK_THE_TEAM, Ask, Handoff
from bot.understanding.commands import Chat

IN_PASSING = {"thanks": chat.WELCOME, "wait": chat.NO_HURRY, "goodbye": requests.LEAVING, "noise": chat.NOT_CAUGHT}
"""In the middle of a request, whose own question follows."""


def reply_to(command: Chat, dialogue: Dialogue) -> Ask:
    inquiry = dialogue.inquiry
    match command.kind:
        case kind if dialogue.memory.request:
            text = IN_PASSING.get(kind, "")
        case "noise":
            return Ask(Reason.FRAGMENT, chat.SAY_MORE)
        case "thanks":
            text = chat.ANYTHING_ELSE
        case "wait":
            text = chat.NO_HURRY
        case "goodbye":
            text = chat.GOODBYE_FOR_NOW if inquiry.waiting else chat.GOODBYE
        case _ if inquiry.waiting:
            text = chat.STILL_WAITING
        case _:
            text = chat.GO_ON if inquiry.history else chat.GREETING
    return Ask(Reason.SMALL_TALK, text)


def after_a_no(dialogue: Dialogue) -> Ask | Handoff:
    """One more try, and then a person."""
    memory = dialogue.memory
    if memory.last_reply != "answered" and not memory.asked_back:
        return Ask(Reason.SMALL_TALK, chat.NOT_CAUGHT if memory.request else joined(chat.NO_PROBLEM, chat.WHAT_ELSE))
    if memory.rejections:
        return Handoff(Reason.NO_HELP)
    dialogue.remember(rejections=1)
    return Ask(Reason.NO_HELP, chat.TRY_AGAIN, (ASK_THE_TEAM,))
