"""Find each conversation's everyday question for the report, a few at a time, so that no turn has to."""

from datetime import timedelta
from functools import cache, partial

from sqlalchemy import select, update

from bot.conversations import transcript
from bot.core.database import Database
from bot.core.everyday import EVERYDAY
from bot.core.intents import SMALL_TALK
from bot.core.text import fold
from bot.runtime import Encoders
from models.base import now
from models.conversations import Conversation, Risk, Turn

EVERY = 5.0
BATCH, MOST_TURNS = 300, 3
SURE = 0.6
QUIET = timedelta(minutes=1)
"""The question often follows a greeting."""


def read_some(db: Database, encoders: Encoders) -> None:
    unread = (Conversation.topic.is_(None), Conversation.outcome.is_not(None), Conversation.updated_at < now() - QUIET)
    with db.read() as session:
        newest_first = select(Conversation.id).where(*unread).order_by(Conversation.created_at.desc())
        ids = session.scalars(newest_first.limit(BATCH)).all()
        turns = select(Turn).where(Turn.conversation_id.in_(ids), Turn.risk == Risk.LOW, Turn.intent != SMALL_TALK)
        asked: dict[str, list[str]] = {each: [] for each in ids}
        for turn in session.scalars(turns.order_by(Turn.id)):
            asked[turn.conversation_id].append(transcript.asked_in(session, turn))
    subject_of = cache(partial(_subject_of, encoders=encoders))
    for conversation_id, questions in asked.items():
        topics = (subject_of(each) for each in questions[:MOST_TURNS] if each)
        topic = next(filter(None, topics), "")
        with db.write() as session:
            session.execute(update(Conversation).filter_by(id=conversation_id).values(topic=topic))


def _subject_of(question: str, encoders: Encoders) -> str:
    asking = encoders.message_model().read(fold(question)).asking
    return asking.subject if asking.subject in EVERYDAY and asking.subjects[asking.subject] >= SURE else ""
