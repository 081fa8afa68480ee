from bot.handoff.reasons import Reason
from bot.locales import chat, requests
from bot.turn.dialogue import Dialogue
from bot.turn.outcomes import Ask
from bot.understanding.meaning import SMALL_TALK, Act, Part


def reply_to(part: Part, dialogue: Dialogue) -> Ask | None:
    """None for a part that is not small talk."""
    text = _in_passing(part.act) if dialogue.state.request else _by_itself(part.act, dialogue)
    return None if text is None else Ask(Reason.SMALL_TALK, text)


def _in_passing(act: Act) -> str | None:
    """The request's own question follows."""
    if act is Act.NOISE:
        return chat.NOT_CAUGHT
    words = {Act.THANKS: chat.WELCOME, Act.WAIT: chat.NO_HURRY, Act.GOODBYE: requests.LEAVING}
    return words.get(act, "") if act in SMALL_TALK else None


def _by_itself(act: Act, dialogue: Dialogue) -> str | None:
    inquiry = dialogue.inquiry
    if act in (Act.DROP, Act.NO):
        if dialogue.state.finding_order:
            dialogue.remember(finding_order=False, order_number=None, wants_code=False, code=None)
        return chat.DROPPED
    if act not in SMALL_TALK:
        return None
    if act in (Act.THANKS, Act.WAIT):
        return chat.ANYTHING_ELSE if act is Act.THANKS else chat.NO_HURRY
    if inquiry.waiting:
        return chat.GOODBYE_FOR_NOW if act is Act.GOODBYE else chat.STILL_WAITING
    if act is Act.GOODBYE:
        return chat.GOODBYE
    return chat.GO_ON if inquiry.history else chat.GREETING
