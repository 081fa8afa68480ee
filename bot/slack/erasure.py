"""Delete all that the bot has posted about a conversation. An app cannot delete what agents wrote."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from slack_sdk import WebClient
from sqlalchemy import delete, select

from bot.core.database import Database
from bot.jobs.outbox import DeliveryError
from bot.slack.posting import Found, Refused, calling_slack
from models.conversations import Conversation, Turn
from models.handoffs import Thread
from models.trust import Draw

GONE = {"message_not_found", "thread_not_found", "channel_not_found", "file_not_found", "file_deleted"}
NOT_OURS = {"cant_delete_message", "cant_delete_file"}
MARGIN = timedelta(minutes=10)


def erase(db: Database, client: WebClient, conversation_id: str, main_channel: str) -> None:
    with db.read() as session:
        conversation = session.get_one(Conversation, conversation_id)
        threads = session.scalars(select(Thread).filter_by(conversation_id=conversation_id)).all()
        drawn = session.scalars(select(Draw).join(Turn).filter_by(conversation_id=conversation_id)).all()
    for draw in (each for each in drawn if each.ts):
        _delete(client.chat_delete, channel=str(draw.channel), ts=str(draw.ts))
    oldest, latest = (
        f"{each.timestamp():.6f}" for each in (conversation.created_at - MARGIN, conversation.updated_at + MARGIN)
    )
    for thread in threads:
        replies = _read(client.conversations_replies, channel=thread.channel, ts=thread.ts, oldest=oldest)
        _delete_ours(client, thread.channel, (post for post in replies if post["ts"] != thread.ts))
        cards = {each.ts for each in threads}
        for channel in {thread.channel, main_channel}:  # The backlog's posts quote it too.
            around = _read(client.conversations_history, channel=channel, oldest=oldest, latest=latest)
            quoting = (post for post in around if conversation_id in json.dumps(post.get("blocks")))
            _delete_ours(client, channel, (post for post in quoting if post["ts"] not in cards))
        # The card goes last, so that a retry still finds its thread.
        _delete(client.chat_delete, channel=thread.channel, ts=thread.ts)
        with db.write() as session:
            session.execute(delete(Thread).where(Thread.id == thread.id))


def _delete_ours(client: WebClient, channel: str, posts: Iterable[Found]) -> None:
    for post in (each for each in posts if each.get("bot_id")):
        for file in post.get("files", []):
            _delete(client.files_delete, file=file["id"])
        _delete(client.chat_delete, channel=channel, ts=post["ts"])


def _read(method: Callable[..., Any], **where: object) -> list[Found]:
    with _unless_gone():
        return [post for page in method(**where, limit=200) for post in page.get("messages") or []]
    return []


def _delete(method: Callable[..., object], **what: str) -> None:
    with _unless_gone():
        method(**what)


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        with calling_slack():
            yield
    except Refused as refusal:
        if refusal.code not in GONE | NOT_OURS:
            raise DeliveryError(str(refusal)) from refusal  # It is owed, so it is tried until Slack is mended.
