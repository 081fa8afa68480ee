"""Lists of conversations, for the inbox and the dashboard."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from babel.dates import format_timedelta
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, aliased, joinedload

from bot.approvals import lifecycle
from bot.conversations import identities, transcript
from bot.conversations.reasons import HELD_BACK, Reason, in_words
from bot.core import intents
from bot.core.profile import load_profile
from bot.desk import deadlines, merging, parking, remarks, tags
from bot.desk.queue import ORDER, latest_handoff
from models.approvals import Approval
from models.base import now
from models.conversations import Conversation, Message, Remark, Role, State, Turn
from models.handoffs import HandoffRecord
from models.trust import ScoredDraft

MOST_LATER_DRAFTS = 2
WORTH_SENDING = 0.05
MARKED_NUMBER = re.compile(r"(?:#\s?|\border\W{1,3}(?:(?:number|no)\W{1,3})?)([a-z]{0,8}-?\d{2}[\w-]{0,16})", re.I)
Row = Select[Conversation, str, HandoffRecord]


@dataclass(frozen=True)
class Summary:
    conversation: Conversation
    question: str
    """What the handoff was about or, with none, the shopper's first message."""
    handoff: HandoffRecord | None
    why: str
    tags: Sequence[str] = ()
    parking: str = ""
    is_overdue: bool = False

    @property
    def title(self) -> str:
        return self.conversation.subject or self.question or "A file"


@dataclass(frozen=True)
class Case:
    """A handed-off conversation, as its Slack card and its inbox page show it."""

    conversation: Conversation
    handoff: HandoffRecord
    messages: dict[int, Message]
    approvals: list[Approval]
    drafted: list[Turn]
    """The turns whose drafts were held back for the team."""
    why: str
    tags: list[str]
    parking: str

    @property
    def question(self) -> str:
        return "\n".join(message.text for message in self._asked) or self.conversation.subject or ""

    @property
    def as_written(self) -> str:
        return "\n".join(message.as_written for message in self._asked)

    @property
    def _asked(self) -> list[Message]:
        turn = self.handoff.turn
        return [message for message in self._from_the_shopper if turn.first_seq <= message.seq <= turn.last_seq]

    @property
    def wait(self) -> str:
        return format_timedelta(now() - self.handoff.created_at, granularity="minute", format="short", locale="en")

    @property
    def shopper(self) -> list[str]:
        """What is known of who is asking."""
        email, orders = self.conversation.email, self.mentioned_orders
        proved, summary = identities.proved(self.conversation), self.conversation.order_summary
        unproved = f"Shopper: {email} (not verified)" if email else "" if summary else "Shopper: no email left"
        facts = [
            f"By email: {self.conversation.subject or 'no subject'}" if self.conversation.began_by_mail else "",
            f"Answers a reply that was mailed from chat {self.conversation.follows_id}"
            if self.conversation.follows_id
            else "",
            "The bot is collecting the request's details" if self.is_collecting else "",
            f"Shopper: {proved}" if proved else unproved,
            (summary or "").removesuffix(f"  ·  {proved}") or (f"Mentions order {', '.join(orders)}" if orders else ""),
            f"On the page of {self.page}" if self.page else "",
        ]
        return [fact for fact in facts if fact]

    @property
    def mentioned_orders(self) -> list[str]:
        numbers = (number for message in self._from_the_shopper for number in MARKED_NUMBER.findall(message.text))
        return list(dict.fromkeys(numbers))[-3:]

    @property
    def page(self) -> str | None:
        return next((message.product for message in self._from_the_shopper[-1:]), None)

    @property
    def is_collecting(self) -> bool:
        return self.conversation.state is State.WAITING and bool(self.conversation.request_under_way)

    def offers(self, turn: Turn) -> bool:
        return not (turn.fate or self.handoff.ended_at or Reason.RECALLED in turn.reasons)

    def offers_as_it_is(self, turn: Turn) -> bool:
        """A draft that is almost surely wrong can be sent only after a look at it in the editor."""
        return not turn.signals or (turn.confidence or 0) >= WORTH_SENDING

    @property
    def _from_the_shopper(self) -> list[Message]:
        return [message for message in self.messages.values() if message.role is Role.SHOPPER]


def case(session: Session, conversation_id: str) -> Case | None:
    if not (handoff := latest_handoff(session, conversation_id)):
        return None
    conversation = session.get_one(Conversation, conversation_id, options=[joinedload(Conversation.agent)])
    messages = transcript.messages(session, conversation_id, after=handoff.turn.first_seq - 20)
    since = select(Turn).where(Turn.conversation_id == conversation_id, Turn.id > handoff.turn_id).order_by(Turn.id)
    withheld = [turn for turn in session.scalars(since) if set(HELD_BACK) & set(turn.reasons)]
    drafted = [turn for turn in (handoff.turn, *withheld[-MOST_LATER_DRAFTS:]) if turn.draft]
    requests = lifecycle.of_conversation(session, conversation_id)
    why = _why(handoff, intents.own_labels(session))
    triage = (tags.of(session, conversation_id), parking.in_words(handoff, load_profile(session).hours))
    return Case(conversation, handoff, transcript.standing(messages), requests, drafted, why, *triage)


def likely_order(session: Session, conversation: Conversation) -> str:
    """The number that an agent will most likely want to look up."""
    said = (m.text for m in transcript.messages(session, conversation.id) if m.role is Role.SHOPPER)
    marked = [number for text in said for number in MARKED_NUMBER.findall(text)]
    return str(marked[-1] if marked else conversation.memory.get("order_number") or "")


def queue(session: Session) -> list[Summary]:
    """Conversations that are with people, in the order that they should be taken."""
    query = _summaries().where(Conversation.state.in_([State.WAITING, State.HUMAN]))
    return _summed_up(session, query.order_by(*ORDER))


def summaries(session: Session, ids: Sequence[str]) -> list[Summary]:
    query = _summaries().where(Conversation.id.in_(ids)).order_by(Conversation.created_at.desc(), Conversation.id)
    return _summed_up(session, query)


def as_counted(session: Session, ids: Sequence[str]) -> list[Summary]:
    """As the figures have them, by the first handoff. The desk goes by the latest."""
    query = _summaries(by_first_handoff=True).where(Conversation.id.in_(ids))
    own_labels, found = intents.own_labels(session), []
    for chat, question, handoff in session.execute(query.order_by(Conversation.created_at.desc(), Conversation.id)):
        why = in_words(chat.reason, chat.intent, own_labels) if chat.reason else ""
        found.append(Summary(chat, question, handoff, why))
    return found


def entries(session: Session, conversation_id: str) -> list[Message | Remark]:
    """The messages as they now read and the team's asides, with those of what was merged in, in their order."""
    timed = _timed(session, conversation_id)
    for other in merging.merged_into(session, conversation_id):
        timed += _timed(session, other.id, until=other.merged_seq)
    return [entry for _, entry in sorted(timed, key=lambda pair: pair[0])]


def _timed(session: Session, conversation_id: str, until: int | None = None) -> list[tuple[datetime, Message | Remark]]:
    said = transcript.messages(session, conversation_id, until=until)
    first_sent = {message.seq: message.created_at for message in said}
    timed: list[tuple[datetime, Message | Remark]] = [(first_sent[n], m) for n, m in transcript.standing(said).items()]
    return timed + [(aside.written_at, aside) for aside in remarks.asides(session, conversation_id)]


def linked(session: Session, conversation: Conversation) -> Sequence[Conversation]:
    """The chat that it answers by mail, or the mail that answers it."""
    either = (Conversation.id == conversation.follows_id) | (Conversation.follows_id == conversation.id)
    return session.scalars(select(Conversation).where(either).order_by(Conversation.created_at)).all()


def turns_by_reply(session: Session, conversation_id: str) -> dict[int | None, Turn]:
    return {
        turn.reply_seq: turn for turn in session.scalars(select(Turn).where(Turn.conversation_id == conversation_id))
    }


def _summed_up(session: Session, query: Row) -> list[Summary]:
    own_labels = intents.own_labels(session)
    profile, rows, found = load_profile(session), session.execute(query).all(), []
    tagged = tags.of_each(session, [chat.id for chat, _, _ in rows])
    for chat, asked, handoff in rows:
        parked = parking.in_words(handoff, profile.hours) if handoff else ""
        is_overdue = handoff is not None and deadlines.is_overdue(chat, handoff, profile)
        found.append(Summary(chat, asked, handoff, _why(handoff, own_labels), tagged[chat.id], parked, is_overdue))
    return found


def _why(handoff: HandoffRecord | None, own_labels: Mapping[str, str]) -> str:
    return in_words(handoff.reason, handoff.turn.intent, own_labels) if handoff else ""


def _summaries(*, by_first_handoff: bool = False) -> Row:
    any_handoff = aliased(HandoffRecord)
    picked = func.min(any_handoff.id) if by_first_handoff else func.max(any_handoff.id)
    shown = select(picked).where(any_handoff.conversation_id == Conversation.id).correlate(Conversation)
    return (
        select(Conversation, Message.text, HandoffRecord)
        .select_from(Conversation)
        .outerjoin(HandoffRecord, HandoffRecord.id == shown.scalar_subquery())
        .outerjoin(Turn, Turn.id == HandoffRecord.turn_id)
        .join(Message, (Message.conversation_id == Conversation.id) & (Message.seq == func.coalesce(Turn.first_seq, 1)))
        .options(joinedload(Conversation.agent))
    )


def scored_drafts(session: Session, conversation_id: str) -> list[ScoredDraft]:
    own = select(ScoredDraft).join(Turn).where(Turn.conversation_id == conversation_id)
    return list(session.scalars(own.order_by(ScoredDraft.id)))
