"""Set a rehearsal up, with what it should cost, and put its change live afterwards."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.evaluation.rehearsals import kept_tests, questions
from bot.evaluation.rehearsals.changes import STORED, NoChange, TrialChange
from bot.jobs import spending
from bot.trust.pipelines import digest_of
from bot.turn.shop import Shop
from models.base import now
from models.people import Agent
from models.recalls import Recall
from models.rehearsals import Rehearsal, RehearsalStatus, Take

QUESTIONS, KEPT = 100, 30
"""How many recent questions a rehearsal asks, and how many rehearsals are kept."""
CALLS, AUDITION_CALLS = 2, 20
OWN_TOKENS, WRITTEN_TOKENS, CHARACTERS_A_TOKEN = 1800, 200, 4
"""For one call: what it reads besides the shop's pages, and what it writes."""


def plan(shop: Shop, change: TrialChange, agent: Agent) -> int:
    """The new rehearsal's id. One that costs nothing starts at once."""
    with shop.db.read() as session:
        change.check(session)
        recent = [] if isinstance(change, NoChange) else questions.recent(session, QUESTIONS)
        takes = [Take(test_id=test.id) for test in kept_tests.every(session)]
    takes += [Take(turn_id=each.turn_id, times=each.times) for each in recent]
    staged = change.staged(shop)
    shops = [staged] if isinstance(change, NoChange) else [shop, staged]
    estimate = sum(_estimate(each, len(takes)) for each in shops) if takes else 0.0
    with shop.db.write() as session:
        rehearsal = Rehearsal(agent_id=agent.id, change=change.model_dump(mode="json"), estimate=estimate)
        rehearsal.replaces = digest_of(change.replaces(session))
        rehearsal.status = RehearsalStatus.PLANNED if estimate else RehearsalStatus.RUNNING
        session.add(rehearsal)
        session.flush()
        for take in takes:
            take.rehearsal_id = rehearsal.id
        session.add_all(takes)
        session.execute(delete(Rehearsal).where(Rehearsal.id <= rehearsal.id - KEPT))
    return rehearsal.id


def start(session: Session, rehearsal: Rehearsal, daily_cap: float) -> None:
    """Also to go on with one that stopped."""
    if rehearsal.status not in (RehearsalStatus.PLANNED, RehearsalStatus.STOPPED):
        return
    takes, done = session.execute(
        select(func.count(), func.count(Take.result)).filter_by(rehearsal_id=rehearsal.id)
    ).one()
    still_to_spend = rehearsal.estimate * (takes - done) / (takes or 1)
    if still_to_spend > (left := max(daily_cap - spending.today(session, spending.MODEL), 0)):
        raise CandorError(f"It would pass today's cap, of which ${left:,.2f} is left. Shoppers need that.")
    rehearsal.status, rehearsal.error = RehearsalStatus.RUNNING, ""


def stop(rehearsal: Rehearsal, error: str = "") -> None:
    if rehearsal.status in (RehearsalStatus.PLANNED, RehearsalStatus.RUNNING):
        rehearsal.status, rehearsal.error = RehearsalStatus.STOPPED, error


def put_live(session: Session, rehearsal: Rehearsal, agent: Agent) -> Recall | None:
    if rehearsal.applied_at:
        return None
    change = STORED.validate_python(rehearsal.change)
    if digest_of(change.replaces(session)) != rehearsal.replaces:
        raise CandorError("What this would replace has been changed since. Make the change again from its own page.")
    recall = change.apply(session, agent)
    rehearsal.applied_at = now()
    stop(rehearsal)  # From here on, before and after would be the same.
    return recall


def _estimate(shop: Shop, asked: int) -> float:
    """In US dollars."""
    if shop.model.is_local:
        return 0.0
    needs_an_audition = shop.settings.model_trust == "audition" and not shop.audition()
    calls = CALLS * asked + AUDITION_CALLS * needs_an_audition
    pages = sum(len(line.quote) for line in shop.retriever.standing()) // CHARACTERS_A_TOKEN
    return calls * shop.model.price_of(pages + OWN_TOKENS, WRITTEN_TOKENS)
