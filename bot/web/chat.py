"""The API that the widget speaks."""

import hmac
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from bot.handoff import incoming, transcript
from bot.handoff.tokens import hashed
from bot.profile import load_profile
from bot.web.site import Site, ThisSite
from models.conversations import Message

router = APIRouter(prefix="/v1")

KEEP_ALIVE = 15
LARGEST_SEQ = 2**31 - 1
After = Annotated[int, Query(ge=0, le=LARGEST_SEQ, description="Return only messages with a greater seq.")]


class NewMessage(BaseModel):
    text: str
    client_id: str = Field(pattern=r"^[!-~]{1,100}$", description="Any unique id. Sent again, it stores nothing.")
    product: str | None = Field(None, pattern=r"^[^\x00]*$", max_length=255, description="The product page's handle.")
    pressed: bool = Field(False, description="It came from a button, so the bot need not wait for more.")


def _own_conversation(
    conversation_id: str,
    site: ThisSite,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    with site.db.read() as session:
        try:
            expected = transcript.find(session, conversation_id).token_hash
        except transcript.NoSuchConversation:
            expected = ""
    # One refusal for a wrong token and a wrong id, so that it reveals neither.
    if not bearer or not hmac.compare_digest(expected, hashed(bearer.credentials)):
        raise HTTPException(401, "This token does not open this conversation.", {"WWW-Authenticate": "Bearer"})
    return conversation_id


Own = Annotated[str, Depends(_own_conversation)]


@router.get("/widget")
def widget_settings(site: ThisSite) -> dict[str, Any]:
    with site.db.read() as session:
        return {"shop": load_profile(session).name, "longest_message": transcript.LONGEST_MESSAGE}


@router.post("/conversations", status_code=201)
def start_conversation(site: ThisSite) -> dict[str, str]:
    with site.db.write() as session:
        conversation_id, token = transcript.start(session)
    return {"id": conversation_id, "token": token}


@router.post("/conversations/{conversation_id}/messages", status_code=202)
def send_message(own: Own, message: NewMessage, site: ThisSite) -> dict[str, int]:
    with site.db.write() as session:
        conversation = transcript.find(session, own, lock=True)
        stored = incoming.from_shopper(
            session, conversation, message.text, message.client_id, message.product, pressed=message.pressed
        )
    return {"seq": stored.seq}


@router.get("/conversations/{conversation_id}/messages")
def read_messages(own: Own, site: ThisSite, after: After = 0) -> dict[str, Any]:
    return _since(site, own, after)


@router.get("/conversations/{conversation_id}/events")
async def stream_messages(
    own: Own, site: ThisSite, after: After = 0, last_event_id: Annotated[int, Header(ge=0, le=LARGEST_SEQ)] = 0
) -> StreamingResponse:
    async def events(seen: int) -> AsyncIterator[str]:
        yield ": open\n\n"
        while not site.streams.closed:
            news = await run_in_threadpool(_since, site, own, seen)
            for message in news["messages"]:
                seen = message["seq"]
                yield f"id: {seen}\ndata: {json.dumps(message | {'state': news['state']})}\n\n"
            while not await site.streams.wait(own, seen, KEEP_ALIVE):
                yield ": still here\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(max(after, last_event_id)), media_type="text/event-stream", headers=headers)


def _since(site: Site, conversation_id: str, after: int) -> dict[str, Any]:
    with site.db.read() as session:
        conversation = transcript.find(session, conversation_id)
        # Up to the last message that this state knows of, so that the two always belong together.
        messages = transcript.messages(session, conversation_id, after, until=conversation.last_seq)
    return {"state": conversation.state, "messages": [_for_shopper(message) for message in messages]}


def _for_shopper(message: Message) -> dict[str, Any]:
    who = {"name": message.agent.name} if message.agent else {"client_id": message.client_id}
    return {"seq": message.seq, "role": message.role, "text": message.text, **who, **message.extras}
