"""Load all that a live turn needs from its conversation."""

from sqlalchemy.orm import Session

from actions.rasa.tracker import ActionMemory
from actions.stores import Address
from bot.core.profile import load_profile
from bot.handoff import approvals, channels, identities, request_text, transcript
from bot.knowledge.questions import Said
from bot.turn.inquiry import Envelope, Filed, Inquiry
from bot.turn.offline import REMEMBERED
from bot.turn.state import State as DialogueState
from models.approvals import ENDED, Stage
from models.conversations import Conversation, Medium, Message, Role, State, Turn


def inquiry_for(session: Session, turn: Turn, *, can_mail: bool) -> Inquiry:
    conversation = transcript.find(session, turn.conversation_id)
    messages = transcript.messages(session, conversation.id, after=turn.first_seq - REMEMBERED, until=turn.last_seq)
    new = [message for message in messages if message.seq >= turn.first_seq and message.role is Role.SHOPPER]
    earlier = [message for message in transcript.standing(messages).values() if message.seq < turn.first_seq]
    told = [message for message in earlier if message.role is not Role.SYSTEM or message.is_from_the_team]
    addresses = [Address(**message.extras["address"]) for message in new if "address" in message.extras]
    envelope = _envelope(session, conversation, new, can_mail=can_mail)
    return Inquiry(
        message=("\n\n" if envelope else "\n").join(message.text for message in new if not message.attachment),
        page=new[-1].product,
        history=_history(conversation, earlier, new),
        memory=_memory(conversation, envelope),
        waiting=conversation.state is State.WAITING,
        has_file=any(message.attachment or "refused" in message.extras for message in new),
        wants_person=any(message.extras.get("wants_person") for message in new),
        identity=identities.known(conversation),
        visitor=conversation.visitor,
        is_shadowed=not envelope and load_profile(session).shadows(conversation.id),
        address=addresses[-1] if addresses else None,
        filed=_filed(session, conversation),
        conversation=conversation.id,
        action_memory=ActionMemory.model_validate(conversation.action_memory),
        envelope=envelope,
        follows_the_team=bool(told) and told[-1].is_from_the_team,
    )


def _history(conversation: Conversation, earlier: list[Message], new: list[Message]) -> tuple[Said, ...]:
    history, page = [], None
    subject = conversation.subject
    if subject and not earlier and subject not in new[0].text:  # It may name what the mail calls "it".
        history.append(Said(True, subject, None))
    for message in earlier:
        if message.role is not Role.SYSTEM and "unsent" not in message.extras:
            page = message.product if message.role is Role.SHOPPER else page
            history.append(Said(message.role is Role.SHOPPER, message.text, page))
    return tuple(history)


def _envelope(session: Session, conversation: Conversation, new: list[Message], *, can_mail: bool) -> Envelope | None:
    if conversation.medium is not Medium.MAIL:
        return None
    held_because = channels.of(conversation).needs_an_agent(session, conversation, can_mail=can_mail)
    held_because = next((message.extras["held"] for message in new if "held" in message.extras), held_because)
    return Envelope(conversation.email or "", held_because, any("unreadable" in message.extras for message in new))


def _memory(conversation: Conversation, envelope: Envelope | None) -> DialogueState:
    """By mail, only the sender's own address opens an order. In what began as a chat, they must still give it."""
    memory = DialogueState.model_validate(conversation.memory)
    if not envelope:
        return memory

    def own(email: str | None) -> str | None:
        is_given = conversation.began_by_mail or (email or "").casefold() == envelope.sender.casefold()
        return envelope.sender if is_given and envelope.sender else None

    request = memory.request and memory.request.but(email=own(memory.request.email))
    return memory.but(email=own(memory.email), request=request)


def _filed(session: Session, conversation: Conversation) -> tuple[Filed, ...]:
    every = reversed(approvals.of_conversation(session, conversation.id))
    standing = (each for each in every if each.stage is Stage.DONE or each.stage not in ENDED)
    return tuple(Filed(each.id, request_text.subject(each), each.stage) for each in standing)
