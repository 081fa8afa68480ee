"""What a manager ties to a tag. A change reaches the conversations that are open too."""

import re
from collections.abc import Iterable

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.desk import staff, tags
from models.conversations import Conversation, State
from models.tags import Tagging, TagRule

LONGEST_DEADLINE = 10_080
MOST_SUGGESTED = 200
CHANNEL_ID = re.compile("[CG][A-Z0-9]{1,20}")


def every(session: Session) -> list[TagRule]:
    return list(session.scalars(select(TagRule).order_by(TagRule.name)))


def in_use(session: Session, others: Iterable[str]) -> list[str]:
    return sorted({*session.scalars(select(TagRule.name)), *others})


def most_used(session: Session) -> list[str]:
    used = select(Tagging.name).group_by(Tagging.name).order_by(func.count().desc(), Tagging.name)
    return list(session.scalars(used.limit(MOST_SUGGESTED)))


def channels(session: Session) -> set[str]:
    return set(filter(None, session.scalars(select(TagRule.channel))))


def save(db: Database, rule: TagRule) -> None:
    if not rule.name:
        raise CandorError("Give the tag's name.")
    if rule.reply_minutes is not None and not 1 <= rule.reply_minutes <= LONGEST_DEADLINE:
        raise CandorError(f"Give a deadline from 1 to {LONGEST_DEADLINE:,} minutes, or none.")
    if rule.channel and not CHANNEL_ID.fullmatch(rule.channel):
        raise CandorError(
            "Give the Slack channel's id, such as C0123456789. It is at the end of the channel's details."
        )
    with db.write() as session:
        if rule.assignee_id:
            staff.find(session, rule.assignee_id)
        session.merge(rule)
    _reroute(db, rule.name)


def remove(db: Database, name: str) -> None:
    with db.write() as session:
        session.execute(delete(TagRule).filter_by(name=name))
    _reroute(db, name)


def _reroute(db: Database, name: str) -> None:
    tagged = select(Conversation.id).join(Tagging).where(Tagging.name == name)
    with db.read() as session:
        still_open = session.scalars(tagged.where(Conversation.state.in_([State.WAITING, State.HUMAN]))).all()
    for conversation_id in still_open:
        with db.write() as session:
            tags.follow_the_rules(session, transcript.find(session, conversation_id, lock=True))
