"""Bring an agent's image or PDF from Slack to the shopper."""

from urllib.parse import urlsplit

import httpx
from slack_sdk import WebClient

from actions.deadlines import deadline
from bot.conversations import files, transcript
from bot.core.database import Database
from bot.desk import remarks, states
from bot.jobs import outbox
from bot.jobs.outbox import DeliveryError
from models.conversations import Remark
from models.handoffs import Job, JobKind

MOST_ATTEMPTS, MOST_REDIRECTS = 6, 3
LONGEST_DOWNLOAD = 60


def fetch(db: Database, client: WebClient, job: Job) -> None:
    wanted, file, refusal = job.payload["file"], None, None
    try:
        file = files.checked(wanted["name"], _download(client, wanted["url"]))
    except files.BadFile as error:
        refusal = str(error)
    except httpx.HTTPError as error:
        if job.attempts < MOST_ATTEMPTS:
            raise DeliveryError(f"A file could not be fetched from Slack: {type(error).__name__}") from error
        refusal = "Slack would not hand it over. Please try again."
    with db.write() as session:
        conversation = transcript.find(session, job.conversation_id or "", lock=True)
        remark = session.get_one(Remark, (conversation.id, job.payload["key"]))
        if file:
            remarks.attach(session, conversation, remark, wanted["id"], file)
            outbox.add(session, JobKind.TICK, conversation.id, **job.payload["where"])
        else:
            states.hint(session, conversation, remark.agent, f"{wanted['name']} was not sent to the shopper. {refusal}")


def _download(client: WebClient, url: str, redirects: int = 0) -> bytes:
    # The request carries the bot's token, and a file that was shared from a cloud drive has that drive's address.
    address = urlsplit(url)
    is_slacks = address.scheme == "https" and (address.hostname or "").endswith(".slack.com")
    if not is_slacks and address[:2] != urlsplit(client.base_url)[:2]:
        raise files.BadFile("Only files that were uploaded to Slack can be sent.")
    data, headers = bytearray(), {"Authorization": f"Bearer {client.token}"}
    with (
        deadline(LONGEST_DOWNLOAD) as timed,
        httpx.Client(timeout=20) as http,
        http.stream("GET", url, headers=headers, extensions=timed) as response,
    ):
        if following := response.next_request:
            # Enterprise Grid keeps files on another of Slack's hosts. Any other redirect is to the sign-in page.
            if following.url.path.startswith("/files") and redirects < MOST_REDIRECTS:
                return _download(client, str(following.url), redirects + 1)
            raise files.BadFile("The Slack app may not read files; `candor doctor` says how to mend that.")
        for chunk in response.raise_for_status().iter_bytes():
            data += chunk
            if len(data) > files.LARGEST_FILE:
                break
    return bytes(data)
