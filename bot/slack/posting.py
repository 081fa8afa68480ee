"""Post exactly once. Slack has no idempotency key, so each post carries one of ours, which a retry looks for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackRequestError

from bot.jobs.outbox import THROTTLED, DeliveryError
from bot.slack.blocks import Post
from models.conversations import Attachment
from models.handoffs import Job, Thread

PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout"}
THROTTLING = {"ratelimited", "rate_limited"}
OURS = "candor_post"
CLOCK_SKEW = 300
Found = dict[str, Any]


class Refused(DeliveryError):
    def __init__(self, code: str) -> None:
        super().__init__(f"Slack answered {code}", permanent=True)
        self.code = code


@contextmanager
def calling_slack() -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        status = getattr(error.response, "status_code", 500)
        code = error.response.get("error") if status == 200 else f"HTTP {status}"
        if status == 429 or code in THROTTLING:
            headers = {name.lower(): value for name, value in error.response.headers.items()}
            wait = float(asked) if str(asked := headers.get("retry-after", "")).isdigit() else 1.0
            is_a_post = str(error.response.api_url).endswith("chat.postMessage")  # Each method has its own limit.
            raise DeliveryError(THROTTLED if is_a_post else "Told to wait", retry_after=wait) from error
        if status == 200 and code not in PASSING:
            raise Refused(code) from error
        raise DeliveryError(f"Slack answered {code}") from error
    except (OSError, HTTPException, SlackRequestError) as error:
        raise DeliveryError(f"Slack could not be reached: {error}") from error


def key_of(client: WebClient, channel: str, ts: str) -> str:
    """The key that a post carries. Empty if it is not ours, or Slack will not say."""
    with suppress(DeliveryError, KeyError, IndexError), calling_slack():
        found = client.conversations_replies(channel=channel, ts=ts, limit=1, include_all_metadata=True)["messages"][0]
        if found["ts"] == ts and found["metadata"]["event_type"] == OURS:
            return str(found["metadata"]["event_payload"]["key"])
    return ""


class Poster:
    """Posts for one job."""

    def __init__(self, client: WebClient, job: Job) -> None:
        self._client, self._job = client, job

    def post(self, key: str, post: Post, to: Thread | str, *, broadcast: bool = False) -> tuple[str, str]:
        """To a thread or a channel. Returns the post's channel and ts."""
        channel, thread_ts = (to, None) if isinstance(to, str) else (to.channel, to.ts)
        metadata = {"event_type": OURS, "event_payload": {"key": f"{self._job.conversation_id} {key}"}}
        if earlier := self._find(channel, thread_ts, lambda found: found.get("metadata") == metadata):
            return channel, earlier["ts"]
        with calling_slack():
            posted = self._client.chat_postMessage(
                channel=channel,
                thread_ts=thread_ts,
                reply_broadcast=broadcast or None,
                text=post.text,
                blocks=post.blocks,
                metadata=metadata,
                unfurl_links=False,
                unfurl_media=False,
            )
        return posted.get("channel", channel), posted.get("ts", "")

    def upload(self, file: Attachment, comment: str, thread: Thread) -> None:
        name = f"{file.id[:8]}-{file.name}"  # An upload has no metadata, so its name is the key.
        if self._find(thread.channel, thread.ts, lambda found: name in [f.get("name") for f in found.get("files", [])]):
            return
        with calling_slack():
            self._client.files_upload_v2(
                channel=thread.channel,
                thread_ts=thread.ts,
                file=file.data,
                filename=name,
                title=file.name,
                initial_comment=comment,
            )

    def _find(self, channel: str, thread_ts: str | None, is_it: Callable[[Found], bool]) -> Found | None:
        """Only after an attempt whose outcome is unknown."""
        if self._job.attempts < 2:
            return None
        oldest = f"{self._job.created_at.timestamp() - CLOCK_SKEW:.6f}"
        where: Found = {"channel": channel, "oldest": oldest, "include_all_metadata": True, "limit": 200}
        try:
            with calling_slack():
                history = self._client.conversations_history
                pages = self._client.conversations_replies(ts=thread_ts, **where) if thread_ts else history(**where)
                return next((found for page in pages for found in page.get("messages") or [] if is_it(found)), None)
        except Refused:
            return None  # A post too many is better than none.
