"""Deliver an event to the shop's webhook, signed as the Standard Webhooks specification says."""

import json
from base64 import b64encode
from datetime import timedelta

import httpx
from pydantic import SecretStr
from standardwebhooks import Webhook

from actions.deadlines import deadline
from bot.conversations import transcript
from bot.core.database import Database
from bot.core.settings import Settings
from bot.jobs.outbox import DeliveryError
from models.base import now
from models.handoffs import Job

TIMEOUT = 10
PATIENCE = timedelta(days=3)
ENCODED = "whsec_"


def deliver(db: Database, settings: Settings, job: Job) -> None:
    if not (settings.webhook_url and settings.webhook_secret):
        return
    body, at, own_id = _body(db, settings, job), now(), job.payload["id"]
    signature = Webhook(standard_form(settings.webhook_secret)).sign(own_id, at, body)
    headers = {"webhook-id": own_id, "webhook-timestamp": str(int(at.timestamp())), "webhook-signature": signature}
    headers["Content-Type"] = "application/json"
    is_last = now() - job.created_at > PATIENCE
    try:
        # Only the status is read, so an endless answer holds up nothing.
        with (
            deadline(TIMEOUT) as timed,
            httpx.Client(timeout=TIMEOUT) as client,
            client.stream(
                "POST", settings.webhook_url.get_secret_value(), content=body, headers=headers, extensions=timed
            ) as response,
        ):
            status = response.status_code
    except httpx.HTTPError as error:
        raise DeliveryError(f"The webhook did not answer ({type(error).__name__})", permanent=is_last) from error
    if not httpx.codes.is_success(status):
        raise DeliveryError(f"The webhook answered HTTP {status}", permanent=is_last)


def _body(db: Database, settings: Settings, job: Job) -> str:
    with db.read() as session:
        conversation = transcript.find(session, job.conversation_id or "")
    about = {
        "conversation": conversation.id,
        "channel": conversation.medium,
        "email": None if conversation.email_is_doubted else conversation.email,
        "url": f"{(settings.public_url or '').rstrip('/')}/admin/conversations/{conversation.id}",
    }
    event = {"type": job.payload["type"], "timestamp": job.created_at.isoformat()}
    return json.dumps(event | {"data": about | job.payload["data"]})


def standard_form(secret: SecretStr) -> str:
    """As a receiver's library takes it. A plain secret keeps its bytes."""
    text = secret.get_secret_value()
    return text if text.startswith(ENCODED) else ENCODED + b64encode(text.encode()).decode()
