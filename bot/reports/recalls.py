"""The recalls, and the conversations behind each."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.answers.framing import row_in_words
from bot.conversations import transcript
from bot.desk import retractions
from bot.desk.retractions import MOST_LISTED
from bot.knowledge.sources import Source, SourceKind
from bot.locales import chat, desk
from bot.reports.knowledge import KnowledgeEntry
from bot.teaching import citations, recalls
from models.conversations import Conversation, Fate, Message, Turn
from models.knowledge import Generation, Passage
from models.lessons import SavedAnswer
from models.recalls import SOURCE_CHANGED, Cause, Hold, Recall, Retraction

NEEDS_A_MANAGER = Recall.settled_at.is_(None) | ((Recall.hold == Hold.ALL) & (Recall.cause == Cause.MARKED_WRONG))


@dataclass(frozen=True)
class Misinformed:
    conversation: Conversation
    turn: Turn
    question: str
    reply: str
    address: str
    retraction: Retraction | None

    @property
    def is_in_doubt(self) -> bool:
        """An agent edited the draft, and may have put it right."""
        return self.turn.fate is Fate.EDITED


@dataclass(frozen=True)
class Audience:
    listed: list[Misinformed]
    total: int
    corrected: int
    blocked: int


def latest(session: Session) -> Sequence[tuple[Recall, int]]:
    """Each with how many corrections it has sent. Those that need a manager come first."""
    sent = select(func.count()).where(Retraction.recall_id == Recall.id).scalar_subquery()
    query = select(Recall, sent).order_by(NEEDS_A_MANAGER.desc(), Recall.id.desc()).limit(MOST_LISTED)
    return [(recall, count) for recall, count in session.execute(query)]


def count_open(session: Session) -> int:
    return session.scalar(select(func.count()).where(NEEDS_A_MANAGER)) or 0


def of_conversation(session: Session, conversation_id: str) -> dict[int, int]:
    """For each of its turns whose answer has been recalled, the recall's id."""
    sent_replies = list(citations.sent_replies(session, Turn.conversation_id == conversation_id))
    standing = (each for each in session.scalars(select(Recall)) if each.marks or each.cause in SOURCE_CHANGED)
    return {each.turn_id: r.id for r in standing for each in sent_replies if citations.cited(r.lines) <= each.lines}


def audience(session: Session, recall: Recall) -> Audience:
    turn_ids = {each.conversation_id: each.turn_id for each in recalls.told(session, recall)}
    sent = {each.conversation_id: each for each in session.scalars(retractions.sent_for(recall))}
    listed: list[Misinformed] = []
    blocked = 0
    for conversation_id in sorted(turn_ids, key=lambda each: each in sent):
        conversation = session.get_one(Conversation, conversation_id)
        if not retractions.can_reach(session, conversation):
            blocked += 1
        elif len(listed) < MOST_LISTED:
            turn = session.get_one(Turn, turn_ids[conversation_id])
            reply = turn.draft if turn.fate else session.get_one(Message, (conversation_id, turn.reply_seq)).text
            question, address = transcript.asked_in(session, turn), retractions.address_of(conversation)
            listed.append(Misinformed(conversation, turn, question, reply or "", address, sent.get(conversation_id)))
    return Audience(listed, len(turn_ids) - blocked, len(sent.keys() & turn_ids), blocked)


def last_correction(session: Session, recall: Recall) -> str:
    message = (Message.conversation_id == Retraction.conversation_id) & (Message.seq == Retraction.seq)
    sent = select(Message.text).join(Retraction, message).where(Retraction.recall_id == recall.id, Message.text != "")
    return session.scalar(sent.order_by(Retraction.created_at.desc()).limit(1)) or ""


def suggested_correction(recall: Recall) -> str:
    """It quotes a line only where that line is known to be the wrong one."""
    if recall.is_only_a_miss:
        return desk.MISSED_THE_QUESTION
    if len(recall.lines) > 1:
        return desk.SOMETHING_WAS_WRONG
    title = recall.lines[0]["title"]
    return desk.correction(_in_words(title, recall.lines[0]["quote"]), _in_words(title, recall.replacement))


def _in_words(title: str, quote: str) -> str:
    """A table's row is stored as "Country: Canada; Rate: $19"."""
    parts = [part.partition(": ") for part in quote.split("; ")]
    cells = tuple((name, value) for name, _, value in parts)
    is_a_row = len(cells) > 1 and all(name and value for name, value in cells)
    return row_in_words(Source(SourceKind.PAGE, title, "", quote, cells=cells)) if is_a_row else quote


def source_of(session: Session, title: str, quote: str) -> SavedAnswer | KnowledgeEntry | None:
    """Where a manager can mend it."""
    if title == chat.TEAM_ANSWER:
        return session.scalar(select(SavedAnswer).filter_by(text=quote).limit(1))
    beside = select(Passage, Generation.document).join(Generation).where(Generation.live, Passage.title == title)
    found = session.execute(beside.order_by((Passage.text == quote).desc()).limit(1)).first()
    return found and KnowledgeEntry(title, found[0].product, found[1])
