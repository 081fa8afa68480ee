"""What an agent does with a draft that was held back. Each choice is a label too, which teaches the bot."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import source_links, transcript
from bot.core.errors import CandorError
from bot.desk import remarks, states
from bot.jobs import outbox
from bot.teaching import citations, recalls
from bot.trust import verdicts
from models.conversations import Conversation, Decision, Fate, Medium, Message, Turn
from models.handoffs import JobKind
from models.people import Agent
from models.trust import ScoredDraft, Verdict

FATES = {Fate.SENT: "Draft, sent", Fate.EDITED: "Draft, edited and sent", Fate.WRONG: "Draft, marked as wrong"}


def find(session: Session, conversation: Conversation, turn_id: int, *, is_edited: bool = False) -> Turn:
    """An agent who has been rewriting it may send their words, though a colleague has marked it wrong meanwhile."""
    turn = session.get(Turn, turn_id)
    if not (turn and turn.conversation_id == conversation.id and turn.draft and turn.decision is Decision.ESCALATE):
        raise CandorError("This conversation has no such draft.")
    if turn.fate and not (is_edited and turn.fate is Fate.WRONG):
        raise CandorError(f"That has been dealt with. {FATES[turn.fate]}.")
    return turn


def send(
    session: Session, conversation: Conversation, agent: Agent, turn: Turn, text: str, *, reworded: bool = False
) -> bool:
    """Send it as the agent's own reply, and return whether that took the conversation.

    An edit counts against the draft, unless it only adds to it or the agent says that they only reworded it.
    """
    question = transcript.asked_in(session, turn)
    if text == turn.draft and recalls.is_taken_back(session, question, citations.cited(turn.sources)):
        raise CandorError("That answer has been recalled since it was drafted. Edit it, or write your own reply.")
    is_newly_taken = states.take(session, conversation, agent)
    remarks.reply(session, conversation, agent, text, key=f"draft {turn.id}")
    message = session.get_one(Message, (conversation.id, conversation.last_seq))
    if text == turn.draft and conversation.medium is Medium.MAIL:
        message.extras = _what_goes_with(session, turn)
    elif any(link.text in text for link in source_links.of(turn.sources[:1])):  # It may say "click here".
        message.extras = {**message.extras, "sources": turn.sources[:1]}
    draft, sent = (" ".join(each.split()) for each in (turn.draft or "", text))
    _settle(session, agent, turn, Fate.SENT if sent == draft else Fate.EDITED, is_right=reworded or draft in sent)
    return is_newly_taken


def reject(session: Session, agent: Agent, turn: Turn) -> None:
    _settle(session, agent, turn, Fate.WRONG, is_right=False)


def heading(turn: Turn) -> str:
    return FATES[turn.fate] if turn.fate else "Draft, not sent"


def _what_goes_with(session: Session, turn: Turn) -> dict[str, object]:
    """The sources, products and choices of the letter that the bot would have sent."""
    unsent = session.get_one(Message, (turn.conversation_id, turn.reply_seq)).extras
    listed = {name: unsent.get(name, []) for name in ("products", "choices")}
    return listed | {"sources": unsent.get("sources") or turn.sources[:1]}


def _settle(session: Session, agent: Agent, turn: Turn, fate: Fate, *, is_right: bool) -> None:
    for draft in session.scalars(select(ScoredDraft).filter_by(turn_id=turn.id, text=turn.draft)).all():
        verdicts.on_a_draft(session, draft, agent, Verdict.RIGHT if is_right else Verdict.WRONG)
    turn.fate = fate  # Only now, since a draft that was put right before it went out misled nobody.
    outbox.add(session, JobKind.CARD, turn.conversation_id)
