"""What shoppers send. Sending it twice stores it once."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from actions.stores import Address
from bot.approvals import lifecycle
from bot.conversations import contact, files, letters, receipts, transcript
from bot.conversations.masking import mask
from bot.core.clock import SKEW
from bot.core.errors import Busy, CandorError
from bot.core.text import is_address, is_thanks
from bot.desk import parking, states, visitors
from bot.locales import desk, refusals, requests
from models.base import now
from models.conversations import Attachment, Conversation, Medium, Message, Role, State, Turn, TurnStatus

PAUSE = timedelta(seconds=2)
LONGEST_BURST = timedelta(seconds=10)
MOST_IN_A_MINUTE = 60
MOST_FILES = 20
NO_ROOM = refusals.too_many_files(MOST_FILES)


class Blocked(CandorError):
    status = 403


class TooFast(CandorError):
    status = 429


def from_shopper(
    session: Session,
    conversation: Conversation,
    text: str,
    client_id: str,
    product: str | None = None,
    *,
    pressed: bool = False,
    wants_person: bool = False,
    delivery_address: Address | None = None,
) -> Message:
    """Store the message and, unless an agent has the conversation, the turn that will answer it.

    `pressed` means that it came from a button, so that no more is on its way. `delivery_address` is from the form.
    """
    text = mask(transcript.checked(text))
    if earlier := transcript.already_sent(session, conversation, client_id):
        return earlier
    extras: dict[str, Any] = {"wants_person": wants_person}
    extras["address"] = delivery_address and vars(delivery_address)
    extras = {name: value for name, value in extras.items() if value}
    message = _admit(session, conversation, text, client_id=client_id, product=product, extras=extras)
    conversation.medium = Medium.CHAT
    if not is_thanks(text) and text not in requests.CONSENTS:  # That button may have been pressed twice.
        lifecycle.note_message(session, conversation, text)
    _await_reply(session, conversation, message, timedelta() if pressed or wants_person else _pause_after(text))
    return message


def from_mail(session: Session, conversation: Conversation, text: str, extras: dict[str, Any]) -> None:
    if conversation.unseen_since:  # Writing does not show that they have it.
        letters.mail_what_is_unseen(session, conversation)
    message = _admit(session, conversation, text, extras=extras)
    conversation.medium = Medium.MAIL
    if not is_thanks(text):
        lifecycle.note_message(session, conversation, message.as_written)
    _await_reply(session, conversation, message, timedelta())


def queued_turns(session: Session, *among: ColumnElement[bool]) -> int:
    waiting = select(func.count()).select_from(Turn).join(Conversation).where(Turn.status == TurnStatus.OPEN)
    return session.scalar(waiting.where(*among)) or 0


def refuse_if_busy(session: Session, conversation_id: str, client_id: str, most_queued: int) -> None:
    """A quick no is better than a reply that takes minutes. What is for an agent costs the bot nothing."""
    if queued_turns(session, Conversation.medium == Medium.CHAT) >= most_queued:  # Mail waits behind chats.
        conversation = transcript.find(session, conversation_id)
        if conversation.state is not State.HUMAN and not transcript.already_sent(session, conversation, client_id):
            raise Busy(refusals.BUSY)


def file_from_shopper(session: Session, conversation: Conversation, file: files.File, client_id: str) -> Message:
    if earlier := transcript.already_sent(session, conversation, client_id):
        return earlier
    if room_for_files(session, conversation) <= 0:
        raise files.BadFile(NO_ROOM)
    extras = files.keep(session, conversation, file)
    message = _admit(session, conversation, file.name, client_id=client_id, extras=extras)
    _await_reply(session, conversation, message, PAUSE)
    return message


def room_for_files(session: Session, conversation: Conversation) -> int:
    kept = select(func.count()).select_from(Attachment).where(Attachment.conversation_id == conversation.id)
    return MOST_FILES - (session.scalar(kept) or 0)


def leave_address(session: Session, conversation: Conversation, address: str, *, can_mail: bool) -> None:
    if not is_address(address := address.strip()):
        raise transcript.BadMessage(refusals.NOT_AN_EMAIL)
    _refuse_a_nuisance(session, conversation)
    contact.keep(session, conversation, address)
    _note(session, conversation, desk.will_write_to(address) if can_mail else desk.cannot_mail(address))


def withdraw_address(session: Session, conversation: Conversation) -> None:
    if conversation.email:
        contact.keep(session, conversation, None)
        _note(session, conversation, desk.NO_MORE_MAIL)


def _note(session: Session, conversation: Conversation, notice: str) -> None:
    extras = {"has_email": bool(conversation.email)}
    transcript.append(session, conversation, Role.SYSTEM, notice, mirror=False, extras=extras)


def _admit(session: Session, conversation: Conversation, text: str, **columns: Any) -> Message:
    _refuse_a_nuisance(session, conversation)
    if conversation.state is State.CLOSED:
        states.reopen(session, conversation)
    parking.wake_for_the_shopper(session, conversation, is_only_thanks=is_thanks(text))
    message = transcript.append(session, conversation, Role.SHOPPER, text, **columns)
    receipts.note_seen(session, conversation, message.seq)
    return message


def _refuse_a_nuisance(session: Session, conversation: Conversation) -> None:
    if visitors.is_blocked(session, conversation):
        raise Blocked(refusals.BLOCKED)
    lately = (
        Message.conversation_id == conversation.id,
        Message.created_at.between(now() - timedelta(minutes=1), now() + SKEW),
    )
    sent = select(func.count()).where(*lately, Message.role.in_([Role.SHOPPER, Role.SYSTEM]))
    if (session.scalar(sent) or 0) >= MOST_IN_A_MINUTE:
        raise TooFast(refusals.TOO_FAST)


def _open_turn(session: Session, conversation: Conversation) -> Turn | None:
    return session.scalar(select(Turn).where(Turn.conversation_id == conversation.id, Turn.status == TurnStatus.OPEN))


def _await_reply(session: Session, conversation: Conversation, message: Message, pause: timedelta) -> None:
    if conversation.state is State.HUMAN:
        conversation.owed_since = conversation.owed_since or (None if is_thanks(message.text) else now())
        return
    turn = _open_turn(session, conversation) or Turn(
        conversation_id=conversation.id, first_seq=message.seq, created_at=now()
    )
    # A burst of messages gets one reply.
    turn.last_seq, turn.not_before = message.seq, min(now() + pause, turn.created_at + LONGEST_BURST)
    if message.extras.get("wants_person"):  # It must not wait for a draft of what they said before.
        turn.lease, turn.lease_until, turn.attempts = None, now(), 0
    session.add(turn)


def _pause_after(text: str) -> timedelta:
    """How long to wait for more. A few words with no closing mark are often the start of something."""
    is_open_ended = len(text.split()) <= 4 and not text.endswith(("?", ".", "!"))
    return PAUSE if is_open_ended else timedelta()
