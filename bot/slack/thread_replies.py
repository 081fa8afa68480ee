"""What agents write in a card's thread. It is stored before Slack gets its acknowledgement."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from slack_bolt import BoltRequest
from slack_sdk import WebClient
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.core.database import Database
from bot.core.profile import load_profile
from bot.desk import queue, remarks, states
from bot.desk.remarks import Version
from bot.jobs import outbox
from bot.slack import people, text, threads
from bot.slack.posting import key_of
from models.conversations import Conversation, Remark, State
from models.handoffs import JobKind, Thread
from models.people import Agent

WRITTEN_BY_PEOPLE = (None, "thread_broadcast", "file_share")
CLOCK_SKEW = timedelta(seconds=1)
Said = dict[str, Any]


@dataclass(frozen=True)
class Ear:
    db: Database
    client: WebClient

    def hear(self, event: Said, request: BoltRequest) -> None:
        said, number = _latest(event)
        is_deleted = number == remarks.DELETED
        with self.db.read() as session:
            thread = threads.at(session, event.get("channel"), said.get("thread_ts") or said.get("ts"))
            marked_only = load_profile(session).marked_only
        if thread and thread.ts == said.get("ts") and is_deleted:
            self._replace_card(thread)
        bots = [each.get("user_id") for each in request.body.get("authorizations") or [] if each.get("is_bot")]
        # A file that the bot uploads may come with no bot_id.
        if (
            said.get("bot_id")
            or said.get("user") in bots
            or said.get("subtype") not in WRITTEN_BY_PEOPLE
            or not said.get("user")
        ):
            return
        if not (thread := thread or self._unrecorded_card(event["channel"], said.get("thread_ts"))):
            return
        version = _version({} if is_deleted else said, said["ts"], number, thread, marked_only=marked_only)
        agent_id = people.agent_id(self.db, self.client, said["user"])
        is_late = any(count != "0" for count in request.headers.get("x-slack-retry-num", []))
        with self.db.write() as session:
            conversation = transcript.find(session, thread.conversation_id, lock=True)
            agent = session.get_one(Agent, agent_id)
            by_holder = states.holds(conversation, agent) and not _is_early(session, conversation, version, is_late)
            if remark := remarks.record(session, conversation, agent, version, by_holder=by_holder):
                _respond(session, conversation, remark, version, said, thread)

    def _unrecorded_card(self, channel: str, ts: str | None) -> Thread | None:
        """A reply can get here before the worker has recorded the card, as when it died just after posting it."""
        conversation_id, _, key = (key_of(self.client, channel, ts) if ts else "").partition(" ")
        if not ts or not key.startswith("card "):
            return None
        with self.db.write() as session:
            conversation = session.get(Conversation, conversation_id, with_for_update=True)
            if conversation is None or conversation.is_erased:
                return None
            return threads.keep(session, conversation, channel, ts)

    def _replace_card(self, thread: Thread) -> None:
        with self.db.write() as session:
            conversation = transcript.find(session, thread.conversation_id, lock=True)
            threads.lose(session, thread)
            if conversation.state in (State.WAITING, State.HUMAN):
                outbox.add(session, JobKind.MIRROR, conversation.id, seq=conversation.last_seq)


def _latest(event: Said) -> tuple[Said, float]:
    """The message that an event is about, and its version. A link's preview is a change with no new version."""
    said = event.get("message") or event.get("previous_message") or event
    if event.get("subtype") == "message_deleted" or said.get("subtype") == "tombstone":
        return {"ts": event.get("deleted_ts")} | said, remarks.DELETED
    has_lost_a_file = any(file.get("mode") == "tombstone" for file in said.get("files", []))
    return said, float(event["ts"] if has_lost_a_file else said.get("edited", {}).get("ts", 0))


def _version(said: Said, ts: str, number: float, thread: Thread, *, marked_only: bool) -> Version:
    typed = said.get("text", "")
    reply, aside = remarks.split(typed, marked_only=marked_only)
    if forwarded := _forwarded(said):
        reply, aside = "", "\n".join([typed, *forwarded]).strip()
    elif text.mentions_someone(reply):
        reply, aside = "", typed
    shares_files = remarks.shares_files(typed, reply, aside, marked_only=marked_only)
    files = tuple(file["id"] for file in said.get("files", []) if shares_files and file.get("mode") != "tombstone")
    written_at = datetime.fromtimestamp(float(ts), UTC)
    key = f"{thread.channel} {ts}"
    return Version(key, text.readable(reply), text.readable(aside), files, number, written_at, thread.id)


def _forwarded(said: Said) -> list[str]:
    """What was forwarded may be a colleague's words or another shopper's, and a caption means nothing without it."""
    shares = (each for each in said.get("attachments", []) if each.get("is_share"))
    return [f"Forwarded: {each.get('text') or each.get('fallback', '')}" for each in shares]


def _is_early(session: Session, conversation: Conversation, version: Version, is_late: bool) -> bool:
    """Whether it was written before its writer pressed Take, when they were talking to colleagues."""
    handoff = queue.latest_handoff(session, conversation.id)
    if not handoff or not handoff.taken_at:
        return False
    # Slack's clock is not quite ours, so a first delivery gets the benefit of the doubt.
    is_plain = handoff.created_at < version.written_at < handoff.taken_at - CLOCK_SKEW
    return is_plain or (is_late and version.written_at < handoff.taken_at)


def _respond(
    session: Session, conversation: Conversation, remark: Remark, version: Version, said: Said, thread: Thread
) -> None:
    """Fetch its files, and show the agent what became of it."""
    where = {"channel": thread.channel, "ts": said["ts"]}
    for file in said.get("files", []):
        if file["id"] in remark.files:
            url = file.get("url_private_download") or file.get("url_private", "")  # A PDF's other one only redirects.
            wanted = {"id": file["id"], "name": file.get("name", ""), "url": url}
            outbox.add(session, JobKind.FETCH, conversation.id, key=remark.key, file=wanted, where=where)
    if _forwarded(said) and remark.by_holder:
        why = "Neither a forwarded message nor its caption goes to the shopper. Paste the words that they should get."
        states.hint(session, conversation, remark.agent, why)
    elif remark.seq and version.reply:
        outbox.add(session, JobKind.TICK, conversation.id, outbox.LIVE, **where)
    elif (version.reply or version.files) and not remark.files:
        is_holder = states.holds(conversation, remark.agent)
        why = "It was written before you took the conversation." if is_holder else str(states.NotYours(conversation))
        states.hint(session, conversation, remark.agent, f"That was not sent to the shopper. {why}")
    elif remark.by_holder and "\n" in version.aside and text.mentions_someone(said.get("text", "")):
        states.hint(
            session, conversation, remark.agent, "That mentions a colleague, so none of it went to the shopper."
        )
