"""Turn an agent's reply into a proposed answer for the next shopper."""

import re
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.masking import mask
from bot.core.errors import CandorError
from bot.core.intents import HUMAN, ORDER_STATUS, SMALL_TALK
from bot.core.text import sentences, terms, words
from bot.teaching import personal
from models.conversations import Conversation, Message, Role, Turn
from models.knowledge import Generation, Passage
from models.lessons import AnswerStatus, SavedAnswer
from models.people import Agent


def origin(message: Message) -> str:
    return f"{message.conversation_id}/{message.replaces or message.seq}"


def saved_replies(session: Session, conversation_id: str) -> set[int]:
    origins = session.scalars(select(SavedAnswer.origin).where(SavedAnswer.origin.startswith(f"{conversation_id}/")))
    return {int(str(each).partition("/")[2]) for each in origins}


def propose(session: Session, conversation: Conversation, seq: int, author: Agent) -> SavedAnswer:
    answer = suggestion(session, conversation, seq, author)
    if earlier := session.scalar(select(SavedAnswer).where(SavedAnswer.origin == answer.origin)):
        return earlier
    session.add(answer)
    return answer


def follow_a_correction(session: Session, conversation: Conversation, seq: int, text: str) -> None:
    """Words that an agent has taken back must not go on to other shoppers. With no text, the reply was deleted."""
    edits = select(Message.seq).filter_by(conversation_id=conversation.id, replaces=seq)
    origins = [f"{conversation.id}/{each}" for each in (seq, *session.scalars(edits))]
    for answer in session.scalars(select(SavedAnswer).where(SavedAnswer.origin.in_(origins))).all():
        if answer.status is AnswerStatus.APPROVED:
            answer.review = f"The reply that it was saved from has been {'corrected' if text else 'deleted'}."
        elif answer.status is AnswerStatus.PROPOSED and answer.author and text:
            answer.text = suggestion(session, conversation, seq, answer.author).text
        elif answer.status is AnswerStatus.PROPOSED:
            session.delete(answer)


def fullest_reply(session: Session, conversation: Conversation) -> int:
    """The seq of the reply that most likely answers. The first is often a greeting, and the last a farewell."""
    saved = saved_replies(session, conversation.id)
    said = transcript.standing(transcript.messages(session, conversation.id)).values()
    replies = [each for each in said if each.agent and not each.attachment and not {each.seq, each.replaces} & saved]
    if not replies:
        raise CandorError("There is no reply to save: write one first.")
    return max(replies, key=lambda message: len(terms(message.text))).seq


def suggestion(session: Session, conversation: Conversation, seq: int, author: Agent) -> SavedAnswer:
    """The reply and its question without personal details, not yet stored."""
    said = transcript.messages(session, conversation.id)
    first_sent = next((each.replaces or each.seq for each in said if each.seq == seq), 0)
    reply = transcript.standing(said).get(first_sent)
    if not reply or not reply.agent:
        raise CandorError("Only an agent's reply can be saved as an answer.")

    messages = [each for each in said if each.seq <= first_sent]  # An edit still answers the question of that time.
    question, product = _question(session, messages)
    published = published_text(session)
    names = names_in(messages, published)
    asking = [sentence for sentence in sentences(question) if sentence.endswith("?")]  # The rest is their own story.
    return SavedAnswer(
        question=personal.strip(" ".join(asking) or question, names, published),
        text=personal.strip(mask(reply.text), names, published),
        product=product,
        origin=origin(reply),
        author_id=author.id,
    )


def published_text(session: Session) -> str:
    pages = select(Passage.text).join(Generation).where(Generation.live, Passage.product.is_(None))
    return "\n".join(session.scalars(pages))


def names_in(messages: Sequence[Message], published: str) -> set[str]:
    """The shoppers' and the agents'."""
    names = personal.names_given(message.text for message in messages if message.role in (Role.SHOPPER, Role.AGENT))
    agents = {word for message in messages if message.agent for word in words(message.agent.name)}
    return names | {word for word in agents if not re.search(rf"\b{re.escape(word)}\b", published, re.I)}


def _question(session: Session, messages: list[Message]) -> tuple[str, str | None]:
    """The shopper's last real question, and the product that it was about."""
    turns = session.scalars(select(Turn).where(Turn.conversation_id == messages[0].conversation_id)).all()
    for message in reversed(messages):
        if message.role is not Role.SHOPPER or message.attachment:
            continue
        turn = next((turn for turn in turns if turn.first_seq <= message.seq <= turn.last_seq and turn.intent), None)
        if turn is None and "?" in message.text and terms(message.text):  # Asked of the agent, so never classified.
            return message.text, message.product
        if turn and turn.intent not in (HUMAN, ORDER_STATUS, SMALL_TALK):
            asked = (m.text for m in messages if turn.first_seq <= m.seq <= turn.last_seq and m.role is Role.SHOPPER)
            return " ".join(asked), turn.product
    return "", None
