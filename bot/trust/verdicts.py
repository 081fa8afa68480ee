"""What the team says of an answer that was sent, and all that follows from it."""

from sqlalchemy import select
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
from models.trust import Draw, Origin, ScoredDraft, Verdict

WORDS = {Verdict.RIGHT: "Right", Verdict.WRONG: "Wrong fact", Verdict.MISSED: "Wrong match"}
EXPLAINED = (
    "Wrong fact: its source is wrong or out of date. Wrong match: the source is right, but does not answer this."
)


def on_a_draft(session: Session, draft: ScoredDraft, agent: Agent, verdict: Verdict) -> Recall | None:
    labels.record(session, draft, Origin.AGENT, is_right=verdict is Verdict.RIGHT, agent_id=agent.id)
    return recalls.judge(session, session.get_one(Turn, draft.turn_id), draft, draft.question, verdict)


def on_a_reply(
    session: Session, turn: Turn, agent: Agent, verdict: Verdict, origin: Origin = Origin.AGENT
) -> Recall | None:
    """Of several answers in one reply, Wrong does not say which it means."""
    turn.is_reviewed = True
    drafts = session.scalars(select(ScoredDraft).filter_by(turn_id=turn.id)).all()
    recall = None
    for draft in drafts if verdict is Verdict.RIGHT or len(drafts) == 1 else ():
        labels.record(session, draft, origin, is_right=verdict is Verdict.RIGHT, agent_id=agent.id)
        recall = recalls.judge(session, turn, draft, draft.question, verdict)
    if not drafts:  # A manager's own words are sent without a score.
        return recalls.judge(session, turn, None, transcript.asked_in(session, turn), verdict)
    return recall


def on_a_draw(session: Session, turn_id: int, agent: Agent, verdict: Verdict) -> Recall | None:
    """A second verdict corrects the first."""
    if not (draw := session.get(Draw, turn_id)):
        raise CandorError("That answer is not one of the audit's draws.")
    turn = session.get_one(Turn, turn_id)
    if transcript.find(session, turn.conversation_id, lock=True).is_erased:
        raise CandorError("That answer has been erased, so it can no longer be judged.")
    draw.verdict, draw.agent_id, draw.is_announced = verdict, agent.id, True
    outbox.add(session, JobKind.DRAW, turn.conversation_id, outbox.CAN_WAIT, turn=turn_id)
    outbox.add(session, JobKind.RECALIBRATE, None, outbox.CAN_WAIT)
    return on_a_reply(session, turn, agent, verdict, Origin.AUDIT)
