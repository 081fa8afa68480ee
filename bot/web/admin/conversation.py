"""A conversation's page: the queue, the conversation and its shopper, side by side."""

import secrets

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from bot.conversations import files, found_orders, identities, letters, receipts, transcript
from bot.desk import drafts, merging, moves, parking, queue, remarks, saved_replies, staff, tag_rules, unanswered
from bot.privacy import shoppers_data
from bot.reports import conversations, recalls
from bot.reports.views import Lists
from bot.teaching import proposed_answers
from bot.web.admin.access import AsAgent, Denied, Visit
from bot.web.pages import download
from models.conversations import Conversation

router = APIRouter(prefix="/conversations/{conversation_id}")


@router.get("")
def conversation_page(conversation_id: str, visit: AsAgent) -> Response:
    return show(visit, conversation_id)


@router.get("/attachments/{attachment_id}")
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
        lists, merged = Lists(conversations.queue(session), visit.agent), merging.merged_into(session, conversation_id)
        page = visit.page(
            "conversation",
            409 if refusal else 200,
            conversation=conversation,
            case=case,
            lists=lists,
            merged=merged,
            draft_heading=drafts.heading,
            receipts={each.id: receipts.of(session, each) for each in (conversation, *merged)},
            linked=conversations.linked(session, conversation),
            entries=conversations.entries(session, conversation_id),
            turns=conversations.turns_by_reply(session, conversation_id),
            drafts=conversations.scored_drafts(session, conversation_id),
            address=shoppers_data.address_in(conversation),
            recalled=recalls.of_conversation(session, conversation_id),
            saved=proposed_answers.saved_replies(session, conversation_id),
            moves=moves.offered(conversation, case.handoff if case else None),
            marks={"aside": remarks.ASIDE, "send": remarks.SEND},
            client_id=secrets.token_hex(8),
            refusal=refusal,
            unsent=unsent,
            colleagues=staff.colleagues(session),
            snoozes=parking.SNOOZES,
            known_tags=tag_rules.in_use(session, lists.tags),
            identity=identities.known(conversation),
            found=found_orders.last(conversation),
            mergeable=conversations.summaries(session, merging.candidates(session, conversation)),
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
    if shown.is_with_the_team and unanswered.shown_to(shown, visit.agent) < shown.last_seq:
        with visit.site.db.write() as session:
            unanswered.note_shown(transcript.find(session, shown.id, lock=True), visit.agent, shown.last_seq)
