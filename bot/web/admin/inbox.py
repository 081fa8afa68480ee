"""The web inbox: what the Slack thread does, for shops and moments without Slack."""

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from sqlalchemy.orm import Session

from bot.errors import CandorError
from bot.handoff import incoming, states, teaching, transcript
from bot.reports import conversations
from bot.trust import labels
from bot.web.admin.access import AsAgent, Denied, Visit, see
from bot.web.admin.forms import RowId
from models.conversations import Conversation
from models.trust import Origin, ScoredDraft

router = APIRouter()


@router.get("/inbox")
def inbox(visit: AsAgent) -> Response:
    with visit.site.db.read() as session:
        return visit.page("inbox", rows=conversations.queue(session), trouble=conversations.delivery_trouble(session))


@router.get("/conversations/{conversation_id}")
def conversation_page(conversation_id: str, visit: AsAgent) -> Response:
    return _show(visit, conversation_id)


@router.post("/conversations/{conversation_id}/reply")
def reply(
    conversation_id: str,
    visit: AsAgent,
    client_id: Annotated[str, Form(pattern=r"^\w{1,40}$")],
    text: Annotated[str, Form()] = "",
) -> Response:
    try:
        with visit.site.db.write() as session:
            conversation = _find(session, visit, conversation_id, lock=True)
            incoming.from_agent(
                session, conversation, session.merge(visit.agent), text.replace("\r\n", "\n"), client_id
            )
    except CandorError as refusal:
        return _show(visit, conversation_id, f"That was not sent. {refusal}", unsent=text)
    return see(f"/conversations/{conversation_id}#desk")


@router.post("/conversations/{conversation_id}/messages/{seq}/save")
def save_as_answer(conversation_id: str, seq: RowId, visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        answer = teaching.propose(session, _find(session, visit, conversation_id, lock=True), seq, visit.agent)
    return see(f"/answers/{answer.id}" if visit.agent.is_manager else f"/conversations/{conversation_id}#desk")


@router.post("/conversations/{conversation_id}/drafts/{draft}/{verdict}")
def label_a_draft(conversation_id: str, draft: RowId, verdict: Literal["right", "wrong"], visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        conversation, found = _find(session, visit, conversation_id, lock=True), session.get(ScoredDraft, draft)
        if not found or found.conversation != conversation.id:
            raise Denied(404, "This conversation has no such draft.")
        labels.record(session, found, Origin.AGENT, is_right=verdict == "right", agent_id=visit.agent.id)
    return see(f"/conversations/{conversation_id}#draft-{draft}")


@router.post("/conversations/{conversation_id}/{move}")
def press(conversation_id: str, move: Literal["take", "back_to_bot", "close"], visit: AsAgent) -> Response:
    try:
        with visit.site.db.write() as session:
            states.MOVES[move](session, _find(session, visit, conversation_id, lock=True), session.merge(visit.agent))
    except states.NotYours as refusal:
        return _show(visit, conversation_id, str(refusal))
    return see(f"/conversations/{conversation_id}#desk" if move == "take" else "/inbox")


def _find(session: Session, visit: Visit, conversation_id: str, *, lock: bool = False) -> Conversation:
    try:
        conversation = transcript.find(session, conversation_id, lock=lock)
    except transcript.NoSuchConversation as missing:
        raise Denied(404, str(missing)) from missing
    if not visit.agent.is_manager and not states.latest_handoff(session, conversation_id):
        raise Denied(403, "This conversation was never handed to the team.")
    return conversation


def _show(visit: Visit, conversation_id: str, refusal: str = "", unsent: str = "") -> Response:
    with visit.site.db.read() as session:
        return visit.page(
            "conversation",
            409 if refusal else 200,
            conversation=_find(session, visit, conversation_id),
            messages=transcript.messages(session, conversation_id),
            turns=conversations.turns_by_reply(session, conversation_id),
            drafts=conversations.scored_drafts(session, conversation_id),
            handoff=states.latest_handoff(session, conversation_id),
            saved=teaching.saved_replies(session, conversation_id),
            client_id=secrets.token_hex(8),
            refusal=refusal,
            unsent=unsent,
        )
