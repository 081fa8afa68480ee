"""The queue as a whole: the answer to /candor, and the backlog at opening."""

from sqlalchemy.orm import Session

from bot.core.profile import load_profile
from bot.desk import queue
from bot.reports import conversations
from bot.reports.conversations import Summary
from bot.reports.overview import decisions, overview
from bot.reports.periods import Period
from bot.slack import blocks, threads
from bot.slack.blocks import Block, Post
from models.handoffs import HandoffRecord

LISTED = 10


def backlog(session: Session) -> Post:
    heading = f"The desk is open. {_count(session)}"
    return blocks.post(heading, *blocks.sections(heading), *_queue(session))


def desk(session: Session) -> Post:
    profile = load_profile(session)
    today = overview(session, period := Period.of(profile.hours.zone, days=1))
    figures = (
        f"Today: {today.conversations} conversations, {today.handed_off} handed off, "
        f"{decisions(session, period)['answer']} questions answered by the bot."
    )
    name, label = ("resume", "Resume the bot") if profile.is_paused else ("pause", "Pause the bot")
    return blocks.post(
        _count(session),
        blocks.header(_count(session)),
        *_queue(session),
        blocks.context(figures, "The bot is paused." if profile.is_paused else ""),
        *blocks.actions(blocks.button(name, label, name)),
    )


def found(session: Session, rows: list[Summary]) -> list[Block]:
    """For an answer that only one agent sees, and that Slack does not keep."""
    listed: list[Block] = []
    for row in rows:
        conversation = row.conversation
        state = "blocked" if conversation.blocked_at else conversation.state
        (line,) = blocks.sections(f"{conversation.created_at:%Y-%m-%d}, {state}: {blocks.clipped(row.question, 150)}")
        thread = threads.current(session, conversation.id)
        link = thread and blocks.button("open", "Open", conversation.id) | {"url": threads.link(thread)}
        listed.append(line | ({"accessory": link} if link else {}))
    return listed


def _count(session: Session) -> str:
    return f"{queue.length(session) or 'Nobody is'} waiting."


def _queue(session: Session) -> list[Block]:
    listed: list[Block] = []
    # Only those with a card are quoted, since erasing starts from the card.
    for handoff in session.scalars(queue.waiting().where(~HandoffRecord.is_held).limit(LISTED)).all():
        if case := conversations.case(session, handoff.conversation_id):
            (line,) = blocks.sections(f"{case.why}, {case.wait}: {blocks.clipped(case.question, 150)}")
            thread = threads.current(session, handoff.conversation_id)
            link = thread and blocks.button("open", "Open", handoff.conversation_id) | {"url": threads.link(thread)}
            listed.append(line | {"block_id": handoff.conversation_id} | ({"accessory": link} if link else {}))
    return [*listed, *blocks.actions(blocks.button("take_next", "Take next", "next", primary=True))] if listed else []
