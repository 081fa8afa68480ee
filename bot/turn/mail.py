"""What is different about a turn when its message is a mail."""

from dataclasses import replace

from bot.handoff.reasons import Reason
from bot.knowledge.questions import Said
from bot.locales import letters
from bot.turn.effects import MailCode
from bot.turn.inquiry import Envelope, Inquiry
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from bot.understanding import passages
from bot.understanding.meaning import SMALL_TALK, Part, Situation, Understanding
from models.conversations import Decision, Risk

MOST_PASSAGES = 12


def is_for_a_person(inquiry: Inquiry, envelope: Envelope) -> bool:
    return envelope.is_unreadable or len(passages.split(inquiry.message)) > MOST_PASSAGES


def read(inquiry: Inquiry, envelope: Envelope, shop: Shop) -> Understanding:
    """A hosted model reads all of it in one call."""
    understood = shop.interpreter.reread(inquiry.situation, _by_passage(inquiry.situation, shop))
    return replace(understood, parts=tuple(_from(envelope.sender, part) for part in understood.parts))


def _by_passage(situation: Situation, shop: Shop) -> Understanding:
    """So that no question in a long mail goes unanswered."""
    readings = []
    for text in passages.split(situation.message) or [""]:
        readings.append(shop.local_interpreter.read(replace(situation, message=text)))
        situation = replace(situation, history=(*situation.history, Said(True, text, None)))
    parts = [part for reading in readings for part in reading.parts]
    matters = [part for part in parts if part.act not in SMALL_TALK or part.tag.risk is Risk.HIGH]
    fullest = max(readings, key=lambda reading: sum(len(part.text) for part in reading.parts))
    return replace(fullest, parts=tuple(matters or parts[:1]), withdraws=any(each.withdraws for each in readings))


def as_a_letter(reply: Reply, envelope: Envelope) -> Reply:
    reply = replace(reply, text=letters.reworded(reply.text), form=None)
    if not envelope.held_because or reply.only_acknowledges:
        return reply
    effects = tuple(each for each in reply.effects if not isinstance(each, MailCode))
    if reply.decision is Decision.ESCALATE:
        drafts = (each.text for each in (*reply.drafts, reply.attempt) if each.text)
        return replace(reply, attempt=replace(reply.attempt, text="\n\n".join(dict.fromkeys(drafts))), effects=effects)
    draft = replace(reply.attempt, text="" if reply.memory.code else reply.text)  # No code is being mailed.
    return replace(reply, decision=Decision.ESCALATE, reason=Reason.DRAFTED, attempt=draft, effects=effects)


def _from(sender: str, part: Part) -> Part:
    """The reply goes to the sender, so no other address that they name may open an order."""
    return replace(part, details=replace(part.details, email=sender or None)) if part.details.email else part
