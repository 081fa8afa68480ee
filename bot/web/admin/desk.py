"""What an agent does on a conversation's page. It calls the same functions as Slack's buttons."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session
from starlette.datastructures import UploadFile

from bot.conversations import files, transcript
from bot.conversations.tokens import hashed
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.desk import drafts, merging, moves, remarks, saved_replies, staff, states, tags
from bot.teaching import proposed_answers
from bot.trust import verdicts
from bot.web.admin.access import AsAgent, Denied, Visit, see
from bot.web.admin.conversation import find, show
from bot.web.admin.forms import RowId, Typed
from models.conversations import Conversation, Message
from models.people import Agent
from models.trust import ScoredDraft, Verdict

router = APIRouter(prefix="/conversations/{conversation_id}")

Work = Callable[[Session, Conversation, Agent], object]


# The form is read by hand: declared as parameters, a stranger's file would be read before the sign-in is checked.
@router.post("/reply", max_body_size=4 * files.LARGEST_FILE)
async def reply(conversation_id: str, request: Request, visit: AsAgent) -> Response:
    async with request.form() as form:
        text, key = str(form.get("text", "")).replace("\r\n", "\n"), f"inbox {str(form.get('client_id'))[:40]!a}"
        text = remarks.as_a_note(text) if form.get("is_a_note") else text
        given, waits = form.get("file"), "waits" in form
        upload = (given.filename, await given.read()) if isinstance(given, UploadFile) and given.filename else None

    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        file = files.checked(*upload) if upload else None
        typed = transcript.checked(text, remarks.LONGEST_REPLY) if text.strip() or not file else ""
        marked_only = load_profile(session).marked_only
        said, aside = remarks.split(typed, marked_only=marked_only)
        if file and not remarks.shares_files(typed, said, aside, marked_only=marked_only):
            raise CandorError("A file goes to the shopper, and this reads as a note to the team.")
        saved_replies.require_whole(said)
        if said or file:
            states.require_holder(conversation, agent)
        version = remarks.Version(key, said, aside, files=("file",) if file else ())
        remark = remarks.record(session, conversation, agent, version, by_holder=True)
        if remark and file:
            remarks.attach(session, conversation, remark, "file", file)
        if waits:
            moves.wait_for_the_shopper(session, conversation, agent)

    return await run_in_threadpool(do, visit, conversation_id, work, text)


@router.post("/messages/{seq}/edit")
def edit(conversation_id: str, seq: RowId, visit: AsAgent, text: Typed = "") -> Response:
    """With no text, it deletes."""

    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        message = session.get(Message, (conversation.id, seq))
        if not message or message.agent_id != agent.id or message.replaces:
            raise CandorError("You can only change your own replies.")
        said, aside = remarks.split(text.replace("\r\n", "\n"), marked_only=False)
        if aside and not said:
            raise CandorError("All of it is a note to the team. To take the reply back, press Delete.")
        remarks.replace(session, conversation, seq, said)
        if aside:
            note = remarks.Version(f"edit {seq} {hashed(aside)[:16]}", aside=aside)
            remarks.record(session, conversation, agent, note, by_holder=False)

    return do(visit, conversation_id, work, text)


@router.post("/messages/{seq}/save")
def save_as_answer(conversation_id: str, seq: RowId, visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        answer = proposed_answers.propose(session, find(session, visit, conversation_id, lock=True), seq, visit.agent)
    return see(f"/answers/{answer.id}" if visit.agent.is_manager else f"/conversations/{conversation_id}#desk")


@router.post("/turns/{turn}/send")
def send_draft(
    conversation_id: str, turn: RowId, visit: AsAgent, text: Typed = "", reworded: Annotated[bool, Form()] = False
) -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        held = drafts.find(session, conversation, turn, is_edited=bool(text))
        drafts.send(
            session, conversation, agent, held, text.replace("\r\n", "\n") or str(held.draft), reworded=reworded
        )

    return do(visit, conversation_id, work, text)


@router.post("/turns/{turn}/wrong")
def reject_draft(conversation_id: str, turn: RowId, visit: AsAgent) -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        drafts.reject(session, agent, drafts.find(session, conversation, turn))

    return do(visit, conversation_id, work)


@router.post("/drafts/{draft}/{verdict}")
def label_a_draft(conversation_id: str, draft: RowId, verdict: Verdict, visit: AsAgent) -> Response:
    with visit.site.db.write() as session:
        conversation, found = find(session, visit, conversation_id, lock=True), session.get(ScoredDraft, draft)
        if not found or found.conversation != conversation.id:
            raise Denied(404, "This conversation has no such draft.")
        recall = verdicts.on_a_draft(session, found, visit.agent, verdict)
    if recall and visit.agent.is_manager:
        return see(f"/recalls/{recall.id}")
    return see(f"/conversations/{conversation_id}#draft-{draft}")


@router.post("/assign")
def assign(conversation_id: str, visit: AsAgent, colleague: Annotated[int, Form(ge=1, lt=2**31)]) -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        states.assign(session, conversation, agent, staff.find(session, colleague))

    return do(visit, conversation_id, work, then="/inbox")


@router.post("/snooze")
def snooze(conversation_id: str, visit: AsAgent, snooze: Typed = "", until: Typed = "") -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        moves.snooze(session, conversation, agent, snooze or until)

    return do(visit, conversation_id, work, then="/inbox")


@router.post("/tags")
def tag(conversation_id: str, visit: AsAgent, names: Typed = "", removed: Typed = "") -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        tags.change(session, conversation, tags.names_in(names), tags.names_in(removed))

    return do(visit, conversation_id, work)


@router.post("/merge")
def merge(conversation_id: str, visit: AsAgent, other: Typed = "") -> Response:
    try:
        with visit.site.db.write() as session:
            conversation = find(session, visit, conversation_id, lock=True)
            kept = merging.merge(session, conversation, session.merge(visit.agent), other)
    except CandorError as refusal:
        return show(visit, conversation_id, str(refusal))
    return see(f"/conversations/{kept.id}#desk")


@router.post("/mailed")
def dismiss_a_mail_fault(conversation_id: str, visit: AsAgent) -> Response:
    def work(session: Session, conversation: Conversation, agent: Agent) -> None:
        conversation.mail_fault = None

    return do(visit, conversation_id, work, then="/inbox")


@router.post("/{move}")
def press(conversation_id: str, move: str, visit: AsAgent) -> Response:
    if move not in moves.MOVES:
        raise Denied(404, "There is no such button.")
    return do(
        visit, conversation_id, moves.MOVES[move].make, then="/inbox" if move in ("back_to_bot", "close") else None
    )


def do(visit: Visit, conversation_id: str, work: Work, typed: str = "", then: str | None = None) -> Response:
    """A refusal changes nothing, and gives back whatever the agent had typed."""
    try:
        with visit.site.db.write() as session:
            work(session, find(session, visit, conversation_id, lock=True), session.merge(visit.agent))
    except CandorError as refusal:
        return show(visit, conversation_id, f"That was not sent. {refusal}" if typed else str(refusal), typed)
    return see(then or f"/conversations/{conversation_id}#desk")
