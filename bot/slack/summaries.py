"""The queue as a whole: the answer to /candor, and the backlog at opening."""

from sqlalchemy.orm import Session

from bot.core.profile import load_profile
from bot.desk import queue
from bot.reports import conversations
from bot.reports.conversations import Summary
from bot.reports.overview import decisions, overview
from bot.reports.periods import Period
from bot.reports.views import Lists
from bot.slack import blocks, threads
from bot.slack.blocks import Block, Post
from models.handoffs import HandoffRecord

LISTED, MOST_IN_A_VIEW = 10, 40


def backlog(session: Session) -> Post:
    heading = f"The desk is open. {_count(session)}"
    return blocks.post(heading, *blocks.sections(heading), *_queue(session))


def desk(session: Session, lists: Lists) -> Post:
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
        blocks.context(*(f"/candor {name}: {count}" for name, count in lists.counts.items())),
        blocks.context(figures, "The bot is paused." if profile.is_paused else ""),
        *blocks.actions(blocks.button(name, label, name)),
    )


def view(session: Session, label: str, rows: list[Summary]) -> Post:
    """For an answer that only one agent sees."""
    heading, more = f"{label}: {len(rows) or 'none'}", len(rows) - MOST_IN_A_VIEW
    listed = [_line(session, row.conversation.id, _in_a_view(row)) for row in rows[:MOST_IN_A_VIEW]]
    rest = blocks.sections(f"The inbox has {more} more." if more > 0 else "")
    return blocks.post(heading, blocks.header(heading), *listed, *rest)


def found(session: Session, rows: list[Summary]) -> list[Block]:
    """For an answer that only one agent sees, and that Slack does not keep."""
    listed: list[Block] = []
    for row in rows:
        conversation = row.conversation
        state = "blocked" if conversation.blocked_at else conversation.state
        text = f"{conversation.created_at:%Y-%m-%d}, {state}: {blocks.clipped(row.question, 150)}"
        listed.append(_line(session, conversation.id, text))
    return listed


def _in_a_view(row: Summary) -> str:
    agent = row.conversation.agent
    owed = "Overdue" if row.is_overdue else "Reply owed" if row.conversation.owed_since else ""
    facts = filter(None, [row.why, f"with {agent.name}" if agent else "", row.parking, owed])
    return f"{blocks.clipped(', '.join(facts), 100)}: {blocks.clipped(row.title, 100)}"


def _line(session: Session, conversation_id: str, text: str) -> Block:
    (line,) = blocks.sections(text)
    thread = threads.current(session, conversation_id)
    link = thread and blocks.button("open", "Open", conversation_id) | {"url": threads.link(thread)}
    return line | {"block_id": conversation_id} | ({"accessory": link} if link else {})


def _count(session: Session) -> str:
    return f"{queue.length(session) or 'Nobody is'} waiting."


def _queue(session: Session) -> list[Block]:
    listed: list[Block] = []
    # Only those with a card are quoted, since erasing starts from the card.
    for handoff in session.scalars(queue.waiting().where(~HandoffRecord.is_held).limit(LISTED)).all():
        if case := conversations.case(session, handoff.conversation_id):
            text = f"{case.why}, {case.wait}: {blocks.clipped(case.question, 150)}"
            listed.append(_line(session, handoff.conversation_id, text))
    return [*listed, *blocks.actions(blocks.button("take_next", "Take next", "next", primary=True))] if listed else []
