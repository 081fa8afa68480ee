"""The API that the widget speaks."""

import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolExhausted
from sqlalchemy.orm import Session

from actions import addresses
from actions.stores import Address
from bot.conversations import files, identities, receipts, transcript
from bot.desk import feedback, states, unfinished_cases, visitors
from bot.turn import incoming
from bot.web.pages import download
from bot.web.site import Site, ThisSite
from models.conversations import Conversation, Message

router = APIRouter(prefix="/v1")

KEEP_ALIVE = 15
LARGEST_SEQ = 2**31 - 1
After = Annotated[int, Query(ge=0, le=LARGEST_SEQ, description="Return only messages with a greater seq.")]
CLIENT_ID = r"^[!-~]{1,100}$"


Line = Annotated[str, Field(max_length=100)]


class DeliveryAddress(BaseModel):
    street: Line = ""
    unit: Line = ""
    city: Line = ""
    region: Line = ""
    postcode: Line = ""
    country: Line = Field(description="Two letters.")


class NewMessage(BaseModel):
    text: str
    client_id: str = Field(pattern=CLIENT_ID, description="Any unique id. Sent again, it stores nothing.")
    product: str | None = Field(None, pattern=r"^[^\x00]*$", max_length=255, description="The product page's handle.")
    pressed: bool = Field(False, description="It came from a button, so the bot need not wait for more.")
    wants_person: bool = Field(False, description="Hand off, whatever the text says.")
    address: DeliveryAddress | None = Field(None, description="From the address form. It takes the text's place.")


class Contact(BaseModel):
    email: str = Field(max_length=300)


class SignedIdentity(BaseModel):
    token: str = Field(max_length=1000, description="customer|email|expiry|signature, from the storefront.")


class Seen(BaseModel):
    seq: int = Field(ge=0, le=LARGEST_SEQ)


class Thumb(Seen):
    helpful: bool


class Rating(BaseModel):
    score: int = Field(ge=1, le=5)


Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _token(bearer: Bearer) -> str:
    return bearer.credentials if bearer else ""


Token = Annotated[str, Depends(_token)]


def _own_conversation(conversation_id: str, site: ThisSite, token: Token) -> str:
    if not _opens(site, conversation_id, token):  # One refusal for a wrong token and a wrong id, to reveal neither.
        raise HTTPException(401, "This token does not open this conversation.", {"WWW-Authenticate": "Bearer"})
    return conversation_id


def _opens(site: Site, conversation_id: str, token: str) -> bool:
    with site.db.read() as session:
        return bool(token) and transcript.opens(session, conversation_id, token)


def _to_write_in(session: Session, conversation_id: str, token: str) -> Conversation:
    conversation = transcript.find(session, conversation_id, lock=True)
    if not identities.has_entered_a_code(conversation, conversation.email or ""):
        transcript.hand_over(conversation, token)
    return conversation


Own = Annotated[str, Depends(_own_conversation)]


@router.post("/conversations", status_code=201)
def start_conversation(request: Request, site: ThisSite) -> dict[str, str]:
    with site.db.write() as session:
        visitor = visitors.visitor_at(session, request.client.host if request.client else "")
        conversation_id, token = transcript.start(session, visitor)
    return {"id": conversation_id, "token": token}


@router.post("/conversations/{conversation_id}/messages", status_code=202)
def send_message(own: Own, message: NewMessage, site: ThisSite, token: Token) -> dict[str, int]:
    fields = message.model_dump(exclude={"address"})
    if message.address:
        try:
            address = addresses.checked(Address(**message.address.model_dump()))
        except addresses.BadAddress as error:
            raise transcript.BadMessage(str(error)) from error
        fields |= {"text": str(address), "delivery_address": address}
    if not message.wants_person:  # That has threads of its own, and needs no hosted model.
        with site.db.read() as session:
            incoming.refuse_if_busy(session, own, message.client_id, site.settings.most_queued_turns)
    with site.db.write() as session:
        conversation = _to_write_in(session, own, token)
        stored = incoming.from_shopper(session, conversation, **fields)
    return {"seq": stored.seq}


@router.post("/conversations/{conversation_id}/attachments", status_code=202, max_body_size=files.LARGEST_FILE + 1)
async def send_file(
    own: Own,
    request: Request,
    site: ThisSite,
    token: Token,
    client_id: Annotated[str, Query(pattern=CLIENT_ID)],
    name: Annotated[str, Query(max_length=255)] = "",
) -> dict[str, int]:
    """The body is the file itself: a photo or a PDF."""

    def store(data: bytes) -> int:
        file = files.checked(name, data)
        with site.db.write() as session:
            return incoming.file_from_shopper(session, _to_write_in(session, own, token), file, client_id).seq

    return {"seq": await run_in_threadpool(store, await request.body())}


@router.get("/conversations/{conversation_id}/attachments/{attachment_id}")
def read_file(own: Own, attachment_id: str, site: ThisSite) -> Response:
    with site.db.read() as session:
        return download(files.find(session, own, attachment_id))


@router.post("/conversations/{conversation_id}/email", status_code=204)
def leave_email(own: Own, contact: Contact, site: ThisSite, token: Token) -> None:
    with site.db.write() as session:
        conversation = _to_write_in(session, own, token)
        incoming.leave_address(session, conversation, contact.email, can_mail=site.settings.can_mail)


@router.post("/conversations/{conversation_id}/email/withdraw", status_code=204)
def withdraw_email(own: Own, site: ThisSite) -> None:
    with site.db.write() as session:
        incoming.withdraw_address(session, transcript.find(session, own, lock=True))


@router.post("/conversations/{conversation_id}/identity", status_code=204)
def identify(own: Own, identity: SignedIdentity, site: ThisSite) -> None:
    with site.db.write() as session:
        identities.sign_in(session, transcript.find(session, own, lock=True), identity.token)


@router.post("/conversations/{conversation_id}/seen", status_code=204)
def mark_seen(own: Own, seen: Seen, site: ThisSite) -> None:
    """An agent's reply that is not reported as seen is mailed."""
    with site.db.write() as session:
        receipts.note_seen(session, transcript.find(session, own, lock=True), seen.seq)


@router.post("/conversations/{conversation_id}/thumb", status_code=204)
def give_a_thumb(own: Own, thumb: Thumb, site: ThisSite) -> None:
    with site.db.write() as session:
        feedback.thumb(session, transcript.find(session, own, lock=True), thumb.seq, helpful=thumb.helpful)


@router.post("/conversations/{conversation_id}/rating", status_code=204)
def rate(own: Own, rating: Rating, site: ThisSite) -> None:
    with site.db.write() as session:
        feedback.rate(session, transcript.find(session, own, lock=True), rating.score)


@router.post("/conversations/{conversation_id}/end", status_code=204)
def end(own: Own, site: ThisSite) -> None:
    with site.db.write() as session:
        conversation = transcript.find(session, own, lock=True)
        ending = unfinished_cases.hand_over if conversation.case_due_at else states.leave
        ending(session, conversation)


@router.get("/conversations/{conversation_id}/messages")
def read_messages(own: Own, site: ThisSite, token: Token, after: After = 0) -> dict[str, Any]:
    return _since(site, own, after, token)


async def _place(own: Own, request: Request, site: ThisSite) -> AsyncIterator[None]:
    with site.streams.place(own, visitors.household(request.client.host if request.client else "")):
        yield


@router.get("/conversations/{conversation_id}/events", dependencies=[Depends(_place)])
async def stream_messages(
    own: Own,
    site: ThisSite,
    token: Token,
    after: After = 0,
    last_event_id: Annotated[int, Header(ge=0, le=LARGEST_SEQ)] = 0,
) -> StreamingResponse:
    async def events(seen: int) -> AsyncIterator[str]:
        yield ": open\n\n"
        while not site.streams.closed:
            try:
                news = await run_in_threadpool(_since, site, own, seen, token)
            except (OperationalError, PoolExhausted, transcript.NoSuchConversation):
                return  # The widget asks again, and is then told why.
            for message in news.pop("messages"):
                seen = message["seq"]
                yield f"id: {seen}\ndata: {json.dumps(message | news)}\n\n"
            while not await site.streams.wait(own, seen, KEEP_ALIVE):
                yield ": still here\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(max(after, last_event_id)), media_type="text/event-stream", headers=headers)


def _since(site: Site, conversation_id: str, after: int, token: str) -> dict[str, Any]:
    with site.db.read() as session:
        conversation = transcript.find(session, conversation_id)
        if not transcript.opens(session, conversation_id, token):  # A stream outlasts a token that was ended.
            raise transcript.NoSuchConversation
        # Up to the last message that this state knows of, so that the two always belong together.
        messages = transcript.messages(session, conversation_id, after, until=conversation.last_seq)
    latest = {message.replaces or message.seq: message for message in messages}.values()
    return {
        "state": conversation.state,
        "has_email": bool(conversation.email),
        **({"email": conversation.email} if conversation.email else {}),
        "rating": conversation.rating,
        "messages": [_for_shopper(each, each in latest) for each in messages],
    }


def _for_shopper(message: Message, is_latest: bool) -> dict[str, Any]:
    """What an agent has taken back is never sent again."""
    who = {"name": message.agent.name} if message.agent else {"client_id": message.client_id}
    content = {"text": message.text, **message.extras} if is_latest else {"text": ""}
    return {"seq": message.seq, "role": message.role, "replaces": message.replaces, **who, **content}
