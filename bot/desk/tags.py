"""A conversation's tags, and the place in the queue, deadline, assignee and channel that follow from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.conversations.reasons import GRAVITY
from bot.conversations.transcript import INVISIBLE, UNSTORABLE
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.desk import queue
from bot.jobs import outbox
from models.conversations import Conversation, State
from models.handoffs import HandoffRecord, JobKind
from models.tags import Priority, Tagging, TagRule

LONGEST_NAME, MOST_TAGS = 60, 20
PLACES = {Priority.LOW: -1, Priority.HIGH: 2.5, Priority.URGENT: 3.5}
"""On the scale of a handoff's gravity: High is ahead of money, and Urgent is behind only safety."""
FOR_YOU = "this one is for you, because of its tag."


def name_of(text: str) -> str:
    """A comma would split it in a form."""
    plain = UNSTORABLE.sub("", text).replace(",", " ").lower().strip(f"#{INVISIBLE}")
    return " ".join(plain.split())[:LONGEST_NAME].strip()


def names_in(typed: str) -> list[str]:
    parts = typed.replace("\n", ",").split(",")
    if any(len(part.strip()) > LONGEST_NAME for part in parts):
        raise CandorError(f"A tag has at most {LONGEST_NAME} characters. Put commas between tags.")
    return list(dict.fromkeys(filter(None, map(name_of, parts))))


def of(session: Session, conversation_id: str) -> list[str]:
    return of_each(session, [conversation_id])[conversation_id]


def of_each(session: Session, ids: Collection[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for tagging in session.scalars(select(Tagging).where(Tagging.conversation_id.in_(ids)).order_by(Tagging.name)):
        found[tagging.conversation_id].append(tagging.name)
    return found


def add(session: Session, conversation: Conversation, gravities: Mapping[str, int]) -> None:
    """For the bot, which is not refused: a tag past the limit is left off."""
    own = of(session, conversation.id)
    new = [name for name in gravities if name and name not in own][: MOST_TAGS - len(own)]
    session.add_all(Tagging(conversation_id=conversation.id, name=name, gravity=gravities[name]) for name in new)
    if new:
        follow_the_rules(session, conversation)


def change(session: Session, conversation: Conversation, added: Iterable[str], removed: Collection[str] = ()) -> None:
    """For an agent. It names both, so that a tag which a colleague has added meanwhile stays."""
    if conversation.is_erased:
        raise CandorError("This conversation has been erased.")
    new = dict.fromkeys(added, 0)
    if len({*of(session, conversation.id), *new}.difference(removed)) > MOST_TAGS:
        raise CandorError(f"A conversation can have {MOST_TAGS} tags.")
    if removed:
        session.execute(delete(Tagging).where(Tagging.conversation_id == conversation.id, Tagging.name.in_(removed)))
        follow_the_rules(session, conversation)
    add(session, conversation, new)


def follow_the_rules(session: Session, conversation: Conversation) -> None:
    """After a change to the tags of a conversation, or to their rules."""
    if handoff := queue.open_handoff(session, conversation):
        outbox.add(session, JobKind.CARD, conversation.id, outbox.CAN_WAIT)
        route(session, conversation, handoff)


def route(session: Session, conversation: Conversation, handoff: HandoffRecord) -> None:
    """Where tags differ, the most urgent one counts."""
    own = select(Tagging, TagRule).outerjoin(TagRule, TagRule.name == Tagging.name)
    found = session.execute(own.where(Tagging.conversation_id == conversation.id).order_by(Tagging.name)).all()
    rules = [rule for _, rule in sorted(found, key=lambda pair: -_place(*pair)) if rule]
    places = list(filter(None, (_place(*pair) for pair in found)))
    handoff.priority = max(places) if any(rule.priority for rule in rules) else None
    usual = load_profile(session).reply_minutes
    deadlines = [(rule and rule.reply_minutes) or (usual if tagging.gravity else 0) for tagging, rule in found]
    has_its_own = any(rule.reply_minutes for rule in rules)
    handoff.reply_minutes = min(filter(None, deadlines)) if has_its_own else None
    handoff.channel = next((rule.channel for rule in rules if rule.channel), None)
    assignee = next((rule.assignee for rule in rules if rule.assignee and not rule.assignee.is_removed), None)
    if handoff.gravity >= GRAVITY["safety_health"]:  # No tag may make it wait.
        handoff.priority, assignee = None, None
        handoff.reply_minutes = handoff.reply_minutes and min(handoff.reply_minutes, usual)

    if assignee and assignee.id != handoff.assignee_id and assignee.slack_user and conversation.state is State.WAITING:
        outbox.add(session, JobKind.ANNOUNCE, conversation.id, text=FOR_YOU, user=assignee.slack_user)
    handoff.assignee_id = assignee.id if assignee else None


def _place(tagging: Tagging, rule: TagRule | None) -> float:
    return PLACES[rule.priority] if rule and rule.priority else tagging.gravity
