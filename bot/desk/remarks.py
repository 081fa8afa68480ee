"""What agents type, and the part of it that reaches the shopper.

Each version of a remark says all that it now is. So versions may arrive twice, or in any order, and end the same.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.conversations import files, letters, transcript
from bot.desk import states
from bot.locales.letters import taking_back
from bot.teaching import proposed_answers
from models.base import now
from models.conversations import Conversation, Message, Remark, Role
from models.people import Agent

LONGEST_REPLY = 40_000
"""Slack's own limit, so that nothing an agent can type there is refused."""
ASIDE, SEND = "//", "++"
LEADING = r"(?:[^\S\n]|[*_~`•◦>\u200b-]|&gt;|\d+\.)*"
"""What Slack's editor may put before a line's first letter."""
DELETED = 1e18
"""The version that no edit can follow."""


@dataclass(frozen=True)
class Version:
    key: str
    reply: str = ""
    aside: str = ""
    files: tuple[str, ...] = ()
    number: float = 0
    written_at: datetime = field(default_factory=now)
    thread_id: int | None = None


def split(text: str, *, marked_only: bool) -> tuple[str, str]:
    """The reply and the aside. An aside runs from its // to the end, since a note often has a second line."""
    reply, *aside = re.split(rf"(?:^|\n){LEADING}{ASIDE}", text, maxsplit=1)
    if marked_only:
        lines = [line.strip() for line in reply.splitlines()]
        aside = [line for line in lines if not line.startswith(SEND)] + aside
        reply = "\n".join(line.removeprefix(SEND).strip() for line in lines if line.startswith(SEND))
    return reply.strip(), "\n".join(aside).strip()


def as_a_note(text: str) -> str:
    return f"{ASIDE} {text}" if split(text, marked_only=False)[0] else text


def shares_files(typed: str, reply: str, aside: str, *, marked_only: bool) -> bool:
    """Files go where the words that they came with go."""
    return bool(reply) or (typed.strip() == SEND if marked_only else not (typed.strip() or aside))


def record(
    session: Session, conversation: Conversation, agent: Agent, version: Version, *, by_holder: bool
) -> Remark | None:
    """Store a version, and bring the shopper's copy up to date. None if it is not the latest."""
    remark = session.get(Remark, (conversation.id, version.key))
    if remark is None:
        remark = Remark(conversation_id=conversation.id, key=version.key, agent=agent, by_holder=by_holder, files=[])
        remark.written_at, remark.thread_id = version.written_at, version.thread_id
        session.add(remark)
    elif version.number <= remark.version:
        return None
    remark.version = version.number
    # Whoever sent a message may correct it, even after the conversation has moved on.
    may_send = remark.by_holder and states.holds(conversation, agent)
    if remark.seq:
        replace(session, conversation, remark.seq, version.reply, remark.thread_id)
    elif may_send and version.reply.strip(transcript.INVISIBLE):
        remark.seq = _send(session, conversation, remark, version.reply).seq
    remark.aside = transcript.UNSTORABLE.sub("", version.aside if remark.seq else f"{version.reply}\n{version.aside}")
    remark.aside = remark.aside.strip()
    for dropped in set(remark.files) - set(version.files):
        if sent := transcript.already_sent(session, conversation, _file_id(remark.key, dropped)):
            replace(session, conversation, sent.seq, "", remark.thread_id)
    remark.files = [each for each in version.files if may_send or each in remark.files]
    return remark


def reply(session: Session, conversation: Conversation, agent: Agent, text: str, key: str) -> None:
    """For a form that is plainly for the shopper, whatever the setting. An aside still stays behind."""
    states.require_holder(conversation, agent)
    said, aside = split(text, marked_only=False)
    record(session, conversation, agent, Version(key, transcript.checked(said, LONGEST_REPLY), aside), by_holder=True)


def attach(session: Session, conversation: Conversation, remark: Remark, file_id: str, file: files.File) -> None:
    client_id = _file_id(remark.key, file_id)
    if file_id in remark.files and not transcript.already_sent(session, conversation, client_id):
        extras = files.keep(session, conversation, file)
        _append(session, conversation, remark.agent, file.name, remark.thread_id, client_id=client_id, extras=extras)
        conversation.owed_since = None


def replace(session: Session, conversation: Conversation, seq: int, text: str, thread_id: int | None = None) -> None:
    """Correct an agent's message or, with no text, delete it."""
    original = session.get_one(Message, (conversation.id, seq))
    current = transcript.standing(transcript.messages(session, conversation.id, after=seq - 1)).get(seq)
    text = transcript.checked(text, LONGEST_REPLY) if text.strip(transcript.INVISIBLE) else ""
    if original.agent and text != (current.text if current else ""):
        files.discard(session, original)
        _append(session, conversation, original.agent, text, thread_id, replaces=seq)
        if current and not text and letters.fates(session, conversation.id).get(seq):
            _append(session, conversation, original.agent, taking_back(current.text), None)
        proposed_answers.follow_a_correction(session, conversation, seq, text)


def asides(session: Session, conversation_id: str) -> list[Remark]:
    kept = select(Remark).where(Remark.conversation_id == conversation_id, Remark.aside != "")
    return list(session.scalars(kept.order_by(Remark.written_at)))


def _send(session: Session, conversation: Conversation, remark: Remark, text: str) -> Message:
    # Waiting for stragglers would slow every reply. One that was overtaken says where it belongs instead.
    later = (Remark.conversation_id == conversation.id, Remark.written_at > remark.written_at)
    overtaker = session.scalar(select(func.min(Remark.seq)).where(*later, Remark.thread_id == remark.thread_id))
    conversation.owed_since = None
    text, extras = transcript.checked(text, LONGEST_REPLY), {"before": overtaker} if overtaker else {}
    return _append(session, conversation, remark.agent, text, remark.thread_id, extras=extras)


def _append(
    session: Session, conversation: Conversation, agent: Agent, text: str, thread_id: int | None, **columns: object
) -> Message:
    is_from_slack = thread_id is not None
    states.note_reply(session, conversation, agent)
    return transcript.append(
        session, conversation, Role.AGENT, text, mirror=not is_from_slack, agent=agent, thread_id=thread_id, **columns
    )


def _file_id(key: str, file_id: str) -> str:
    return f"{key} {file_id}"  # A shopper's ids hold no spaces, so this never meets one.
