"""The web inbox: the queue, and a conversation's page."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy.orm import Session

from bot.approvals import approver_actions, lifecycle
from bot.conversations import files, identities, letters, transcript
from bot.desk import drafts, moves, queue, remarks, saved_replies, staff, states, unanswered
from bot.jobs import outages, spending
from bot.mail import mailbox
from bot.privacy import shoppers_data
from bot.reports import conversations, past, recalls
from bot.teaching import proposed_answers
from bot.web.admin.access import AsAgent, Denied, Visit, see
from bot.web.admin.forms import RowOrNone
from bot.web.pages import download
from models.conversations import Conversation, State

router = APIRouter()


@router.get("/inbox")
def inbox(visit: AsAgent, approved: RowOrNone = 0, left: RowOrNone = 0) -> Response:
    with visit.site.db.read() as session:
        troubles = [outages.in_words(outage) for outage in outages.current(session)]
        troubles += filter(None, [mailbox.stall(session, visit.site.settings)])
        troubles += spending.warnings(session) if visit.agent.is_manager else []
        requests = lifecycle.still_open(session)
        return visit.page(
            "inbox",
            rows=conversations.queue(session),
            troubles=troubles,
            requests=requests,
            unmailed=past.unmailed(session),
            set_aside=len(letters.set_aside(session)),
            plain=list(filter(approver_actions.is_plain, requests)),
            approved=approved,
            left=left,
        )


@router.post("/inbox/next")
def take_next(visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        taken = states.take_next(session, session.merge(visit.agent))
    return see(f"/conversations/{taken.id}#desk" if taken else "/inbox")


@router.post("/inbox/pause")
def pause(visit: AsAgent, paused: Annotated[bool, Form()]) -> Response:
    with visit.site.db.write() as session:
        moves.pause_the_bot(session, visit.agent, paused=paused)
    return see("/inbox")


@router.get("/conversations/{conversation_id}")
def conversation_page(conversation_id: str, visit: AsAgent) -> Response:
    return show(visit, conversation_id)


@router.get("/conversations/{conversation_id}/attachments/{attachment_id}")
def attachment(conversation_id: str, attachment_id: str, visit: AsAgent) -> Response:
    with visit.site.db.read() as session:
        return download(files.find(session, find(session, visit, conversation_id).id, attachment_id))


def find(session: Session, visit: Visit, conversation_id: str, *, lock: bool = False) -> Conversation:
    try:
        conversation = transcript.find(session, conversation_id, lock=lock)
    except transcript.NoSuchConversation as missing:
        raise Denied(404, str(missing)) from missing
    if not (visit.agent.is_manager or conversation.mail_fault or queue.latest_handoff(session, conversation_id)):
        raise Denied(403, "This conversation was never handed to the team.")
    return conversation


def show(visit: Visit, conversation_id: str, refusal: str = "", unsent: str = "") -> Response:
    with visit.site.db.read() as session:
        conversation, case = find(session, visit, conversation_id), conversations.case(session, conversation_id)
        page = visit.page(
            "conversation",
            409 if refusal else 200,
            conversation=conversation,
            case=case,
            draft_heading=drafts.heading,
            mailed=letters.fates(session, conversation_id),
            linked=conversations.linked(session, conversation),
            entries=conversations.entries(session, conversation_id),
            turns=conversations.turns_by_reply(session, conversation_id),
            drafts=conversations.scored_drafts(session, conversation_id),
            address=shoppers_data.address_in(conversation),
            recalled=recalls.of_conversation(session, conversation_id),
            saved=proposed_answers.saved_replies(session, conversation_id),
            moves=moves.offered(conversation),
            marks={"aside": remarks.ASIDE, "send": remarks.SEND},
            client_id=secrets.token_hex(8),
            refusal=refusal,
            unsent=unsent,
            colleagues=staff.colleagues(session),
            is_proved=identities.proved(conversation) is not None,
            machines=[each for each in letters.received(session, conversation_id) if each.note],
            saved_replies={
                each.title: saved_replies.filled_in(session, conversation, visit.agent, each)
                for each in saved_replies.every(session)
            },
        )
    _note_shown(visit, conversation)
    return page


def _note_shown(visit: Visit, shown: Conversation) -> None:
    """So that Close knows what this agent has had the chance to read."""
    if shown.state in (State.WAITING, State.HUMAN) and unanswered.shown_to(shown, visit.agent) < shown.last_seq:
        with visit.site.db.write() as session:
            unanswered.note_shown(transcript.find(session, shown.id, lock=True), visit.agent, shown.last_seq)
