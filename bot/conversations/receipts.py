"""What has become of each of the team's replies."""

from collections.abc import Collection
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.jobs import outbox
from models.conversations import Conversation, Medium, Remark
from models.handoffs import Job, JobKind, JobStatus
from models.letters import Letter


class Receipt(StrEnum):
    UNSEEN = "Not seen yet"
    SEEN = "Seen"
    MAILING = "Being mailed"
    MAILED = "Mailed"
    BOUNCED = "Bounced"
    FAILED = "Not delivered"

    @property
    def is_lost(self) -> bool:
        return self in (Receipt.BOUNCED, Receipt.FAILED)


REACTIONS = {Receipt.SEEN: "eyes", Receipt.MAILED: "email", Receipt.BOUNCED: "warning", Receipt.FAILED: "warning"}


def of(session: Session, conversation: Conversation) -> dict[int, Receipt]:
    """By the seq that each message first had. A letter of the bot's has one too."""
    said = transcript.standing(transcript.messages(session, conversation.id))
    replies = [seq for seq, message in said.items() if message.is_from_the_team]
    found = {seq: _without_a_letter(conversation, seq) for seq in replies}
    for letter in session.scalars(
        select(Letter).filter_by(conversation_id=conversation.id).order_by(Letter.created_at)
    ):
        found |= dict.fromkeys(letter.seqs, of_a_letter(letter))
    mailing = select(Job).filter_by(
        conversation_id=conversation.id, kind=JobKind.MAIL_REPLIES, status=JobStatus.PENDING
    )
    for job in session.scalars(mailing):
        found |= {seq: Receipt.MAILING for seq in replies if job.payload["after"] < seq <= job.payload["until"]}
    return found


def of_a_letter(letter: Letter) -> Receipt:
    return Receipt.BOUNCED if letter.has_bounced else Receipt.FAILED if letter.has_failed else Receipt.MAILED


def note_seen(session: Session, conversation: Conversation, seq: int) -> None:
    before = conversation.seen_seq
    may_be_replies = conversation.unseen_since is not None
    transcript.mark_seen(conversation, seq)
    if may_be_replies:
        tick(session, conversation.id, range(before + 1, conversation.seen_seq + 1), Receipt.SEEN)


def tick(session: Session, conversation_id: str, seqs: Collection[int], receipt: Receipt) -> None:
    """Show it on those that were typed in Slack, whose keys are their channel and ts."""
    typed = select(Remark).where(Remark.conversation_id == conversation_id, Remark.thread_id.is_not(None))
    for remark in session.scalars(typed).all():
        if remark.seq in seqs:
            channel, ts = remark.key.split()
            name = REACTIONS[receipt]
            outbox.add(session, JobKind.TICK, conversation_id, outbox.CAN_WAIT, channel=channel, ts=ts, name=name)


def _without_a_letter(conversation: Conversation, seq: int) -> Receipt:
    if conversation.began_by_mail:
        return Receipt.MAILING if conversation.email else Receipt.FAILED
    if seq <= conversation.seen_seq:
        return Receipt.SEEN
    return Receipt.MAILING if conversation.medium is Medium.MAIL else Receipt.UNSEEN
