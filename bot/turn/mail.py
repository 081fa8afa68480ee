"""What is different about a turn when its message is a mail."""

from dataclasses import replace

from bot.conversations.reasons import Reason
from bot.locales import letters
from bot.turn.effects import MailCode
from bot.turn.inquiry import Envelope, Inquiry
from bot.turn.reply import Reply
from bot.understanding.commands import Command, LeaveEmail, WantPerson
from bot.understanding.local import passages
from models.conversations import Decision

MOST_PASSAGES = 12


def is_for_a_person(inquiry: Inquiry) -> bool:
    envelope = inquiry.envelope
    return envelope is not None and (envelope.is_unreadable or len(passages.split(inquiry.message)) > MOST_PASSAGES)


def from_its_sender(commands: tuple[Command, ...], inquiry: Inquiry) -> tuple[Command, ...]:
    """The reply goes to the sender, so no other address that they name may open an order or take the reply."""
    if not (inquiry.envelope and commands):
        return commands
    own = {"email": inquiry.envelope.sender}
    kept = (each for each in commands if not isinstance(each, LeaveEmail))
    with_their_own = tuple(each.model_copy(update=own) if getattr(each, "email", "") else each for each in kept)
    return with_their_own or (WantPerson(words=inquiry.message),)


def as_a_letter(reply: Reply, envelope: Envelope) -> Reply:
    reply = replace(reply, text=letters.reworded(reply.text), form=None)
    if not envelope.held_because or reply.only_acknowledges:
        return reply
    reply = replace(reply, effects=tuple(each for each in reply.effects if not isinstance(each, MailCode)))
    if reply.decision is Decision.ESCALATE:
        drafts = (each.text for each in (*reply.drafts, reply.attempt) if each.text)
        draft = replace(reply.attempt, text="\n\n".join(dict.fromkeys(drafts)))
        return replace(reply, attempt=draft, owes_a_reply=True)
    draft = replace(reply.attempt, text="" if reply.memory.code else reply.text)  # No code is being mailed.
    return replace(reply, decision=Decision.ESCALATE, reason=Reason.DRAFTED, attempt=draft, owes_a_reply=True)
