"""What the team says of an answer that was sent, and all that follows from it."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.core.errors import CandorError
from bot.jobs import outbox
from bot.teaching import recalls
from bot.trust import labels
from models.conversations import Turn
from models.handoffs import JobKind
from models.people import Agent
from models.recalls import Recall
from models.trust import Draw, Label, Origin, ScoredDraft, Verdict

WORDS = {Verdict.RIGHT: "Right", Verdict.WRONG: "Wrong fact", Verdict.MISSED: "Wrong match"}
EXPLAINED = (
    "Wrong fact: its source is wrong or out of date. Wrong match: the source is right, but does not answer this."
)


def on_a_draft(session: Session, draft: ScoredDraft, agent: Agent, verdict: Verdict) -> Recall | None:
    labels.record(session, draft, Origin.AGENT, is_right=verdict is Verdict.RIGHT, agent_id=agent.id)
    turn = session.get_one(Turn, draft.turn_id)
    _correct_its_draw(session, turn.id, [draft], agent, verdict)
    return recalls.judge(session, turn, draft, draft.question, verdict)


def on_a_reply(
    session: Session, turn: Turn, agent: Agent, verdict: Verdict, origin: Origin = Origin.AGENT
) -> Recall | None:
    turn.is_reviewed = True
    drafts = session.scalars(select(ScoredDraft).filter_by(turn_id=turn.id)).all()
    if origin is not Origin.AUDIT:
        _correct_its_draw(session, turn.id, drafts if len(drafts) == 1 else [], agent, verdict)
    if leaves_open_which(session, turn.id, verdict):
        session.execute(delete(Label).where(Label.draft_id.in_([each.id for each in drafts]), Label.origin == origin))
        return None
    recall = None
    for draft in drafts:
        labels.record(session, draft, origin, is_right=verdict is Verdict.RIGHT, agent_id=agent.id)
        recall = recalls.judge(session, turn, draft, draft.question, verdict)
    if not drafts:  # A manager's own words are sent without a score.
        return recalls.judge(session, turn, None, transcript.asked_in(session, turn), verdict)
    return recall


def leaves_open_which(session: Session, turn_id: int, verdict: Verdict) -> bool:
    """Of several answers in one reply, Wrong does not say which it means. The conversation has buttons for each."""
    count = session.scalars(select(func.count()).select_from(ScoredDraft).filter_by(turn_id=turn_id)).one()
    return verdict is not Verdict.RIGHT and count > 1


def on_a_draw(session: Session, turn_id: int, agent: Agent, verdict: Verdict) -> Recall | None:
    """A second verdict corrects the first."""
    if not (draw := session.get(Draw, turn_id)):
        raise CandorError("That answer is not one of the audit's draws.")
    turn = session.get_one(Turn, turn_id)
    if transcript.find(session, turn.conversation_id, lock=True).is_erased:
        raise CandorError("That answer has been erased, so it can no longer be judged.")
    _label(session, draw, agent, verdict)
    return on_a_reply(session, turn, agent, verdict, Origin.AUDIT)


def _correct_its_draw(
    session: Session, turn_id: int, drafts: Sequence[ScoredDraft], agent: Agent, verdict: Verdict
) -> None:
    """An answer that the team has found wrong anywhere must not count as right in the claim."""
    if verdict is not Verdict.RIGHT and (draw := session.get(Draw, turn_id)):
        _label(session, draw, agent, verdict)
        for draft in drafts:
            labels.record(session, draft, Origin.AUDIT, is_right=False, agent_id=agent.id)


def _label(session: Session, draw: Draw, agent: Agent, verdict: Verdict) -> None:
    draw.verdict, draw.agent_id, draw.is_announced = verdict, agent.id, True
    conversation_id = session.get_one(Turn, draw.turn_id).conversation_id
    outbox.add(session, JobKind.DRAW, conversation_id, outbox.CAN_WAIT, turn=draw.turn_id)
    outbox.add(session, JobKind.RECALIBRATE, None, outbox.CAN_WAIT)
