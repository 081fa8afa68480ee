"""Which shoppers were told what a source said."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, cast, select
from sqlalchemy.orm import Session

from models.conversations import Decision, Fate, Message, Turn

AT_ONCE = 2000


class Cited(NamedTuple):
    title: str
    quote: str


class SentReply(NamedTuple):
    turn_id: int
    conversation_id: str
    lines: frozenset[Cited]


def cited(sources: Iterable[Mapping[str, Any]]) -> frozenset[Cited]:
    return frozenset(Cited(source["title"], source["quote"]) for source in sources)


def of_all(session: Session, lines: frozenset[Cited]) -> list[SentReply]:
    """The replies that rested on every one of these, the latest first."""
    quoting = (cast(Turn.sources, Text).contains(json.dumps(line.quote), autoescape=True) for line in lines)
    return [telling for telling in sent_replies(session, *quoting) if lines <= telling.lines]


def sent_replies(session: Session, *among: ColumnElement[bool]) -> Iterator[SentReply]:
    reply = (Message.conversation_id == Turn.conversation_id) & (Message.seq == Turn.reply_seq)
    query = select(Turn.id, Turn.conversation_id, Turn.decision, Turn.fate, Turn.sources, Message.extras)
    query = query.join(Message, reply).where(*among).order_by(Turn.id.desc())
    for turn_id, conversation_id, decision, fate, sources, extras in session.execute(
        query.execution_options(yield_per=AT_ONCE)
    ):
        if lines := _sent(decision, fate, sources, extras):
            yield SentReply(turn_id, conversation_id, lines)


def _sent(
    decision: Decision | None, fate: Fate | None, sources: list[dict[str, Any]], extras: dict[str, Any]
) -> frozenset[Cited]:
    """A reply that hands off may answer another part of the message, and an agent may send the draft that it held."""
    if fate in (Fate.SENT, Fate.EDITED) or decision in (Decision.ANSWER, Decision.HEDGE):
        return cited(sources)
    return frozenset() if "unsent" in extras else cited(extras.get("sources", []))
