"""Carry out the outbox's Slack errands."""

from slack_sdk.errors import SlackApiError

from bot.database import Database
from bot.handoff import states, transcript
from bot.settings import Settings
from bot.slack import cards
from bot.slack.client import client
from bot.slack.text import escape
from models.conversations import Message
from models.handoffs import Errand, Outbox, SlackThread

PASSING_ERRORS = {
    "ratelimited",
    "rate_limited",
    "internal_error",
    "fatal_error",
    "service_unavailable",
    "request_timeout",
}


class DeliveryError(Exception):
    def __init__(self, cause: str, *, permanent: bool, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.permanent, self.retry_after = permanent, retry_after


class Courier:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._client, self._channel = db, client(settings), settings.slack_channel or ""

    def deliver(self, errand: Outbox) -> None:
        assert errand.conversation_id
        try:
            self._deliver(errand, errand.conversation_id)
        except SlackApiError as error:
            status = getattr(error.response, "status_code", 500)
            cause = error.response.get("error") or f"HTTP {status}"
            headers = {name.lower(): value for name, value in getattr(error.response, "headers", {}).items()}
            raise DeliveryError(
                f"Slack answered {cause}",
                permanent=status == 200 and cause not in PASSING_ERRORS,
                retry_after=float(headers.get("retry-after", 0)),
            ) from error
        except OSError as error:
            raise DeliveryError(f"Slack could not be reached: {error}", permanent=False) from error

    def _deliver(self, errand: Outbox, conversation_id: str) -> None:
        with self._db.read() as session:
            thread = session.get(SlackThread, conversation_id)
            handoff = states.latest_handoff(session, conversation_id)
            assert handoff
            messages = transcript.messages(session, conversation_id, after=handoff.turn.first_seq - 20)
            card = cards.card(transcript.find(session, conversation_id), handoff, messages)
            message = session.get(Message, (conversation_id, errand.payload.get("seq", 0)))

        if thread is None:  # Also when Slack was set up, or mended, after the handoff.
            thread = self._open_thread(conversation_id, card)
        elif errand.errand is Errand.CARD:
            self._client.chat_update(channel=thread.channel, ts=thread.ts, text=card.text, blocks=card.blocks)
            if errand.payload.get("announce"):
                self._post(thread.channel, cards.reminder(handoff, messages), thread.ts, broadcast=True)
        if message:
            self._post(thread.channel, cards.mirror(message), thread.ts)
        if errand.errand is Errand.HINT:
            self._client.chat_postEphemeral(
                channel=thread.channel,
                thread_ts=thread.ts,
                user=errand.payload["user"],
                text=escape(errand.payload["text"]),
            )

    def _open_thread(self, conversation_id: str, card: cards.Post) -> SlackThread:
        channel, ts = self._post(self._channel, card)
        thread = SlackThread(conversation_id=conversation_id, channel=channel, ts=ts)
        with self._db.write() as session:
            session.add(thread)
        return thread

    def _post(
        self, channel: str, post: cards.Post, thread_ts: str | None = None, *, broadcast: bool = False
    ) -> tuple[str, str]:
        posted = self._client.chat_postMessage(
            channel=channel,
            thread_ts=thread_ts,
            reply_broadcast=broadcast or None,
            text=post.text,
            blocks=post.blocks,
            unfurl_links=False,
            unfurl_media=False,
        )
        return posted.get("channel", channel), posted.get("ts", "")
