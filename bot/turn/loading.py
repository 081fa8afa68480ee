"""Load all that a live turn needs from its conversation."""

from sqlalchemy.orm import Session

from actions.rasa.tracker import ActionMemory
from actions.stores import Address
from bot.approvals import lifecycle
from bot.conversations import channels, identities, transcript
from bot.core.profile import load_profile
from bot.knowledge.questions import Said
from bot.turn.inquiry import Envelope, Filed, Inquiry
from bot.turn.memory import Memory
from bot.turn.offline import REMEMBERED
from bot.understanding.commands import Command, SetDetails, WantPerson
from models.approvals import ENDED, Stage
from models.conversations import Conversation, Medium, Message, Role, State, Turn


def inquiry_for(session: Session, turn: Turn, *, can_mail: bool) -> Inquiry:
    conversation = transcript.find(session, turn.conversation_id)
    messages = transcript.messages(session, conversation.id, after=turn.first_seq - REMEMBERED, until=turn.last_seq)
    new = [message for message in messages if message.seq >= turn.first_seq and message.role is Role.SHOPPER]
    earlier = [message for message in transcript.standing(messages).values() if message.seq < turn.first_seq]
    envelope = _envelope(session, conversation, new, can_mail=can_mail)
    text = ("\n\n" if envelope else "\n").join(message.text for message in new if not message.attachment)
    memory, requests = _memory(conversation, envelope), lifecycle.of_conversation(session, conversation.id)
    return Inquiry(
        message=text,
        page=new[-1].product,
        history=_history(conversation, earlier, new),
        memory=memory if _ends_with_buttons(earlier) else memory.but(buttons={}),
        waiting=conversation.state is State.WAITING,
        has_file=any(message.attachment or "refused" in message.extras for message in new),
        pressed=_pressed(new, text),
        identity=identities.known(conversation),
        visitor=conversation.visitor,
        is_shadowed=not envelope and load_profile(session).shadows(conversation.id),
        filed=tuple(
            Filed.of(each) for each in reversed(requests) if each.stage is Stage.DONE or each.stage not in ENDED
        ),
        has_a_failed_request=any(each.stage is Stage.FAILED for each in requests),
        conversation=conversation.id,
        action_memory=ActionMemory.model_validate(conversation.action_memory),
        envelope=envelope,
    )


def _pressed(new: list[Message], text: str) -> tuple[Command, ...]:
    if any(message.extras.get("wants_person") for message in new):
        return (WantPerson(words=text),)
    addresses = [Address(**message.extras["address"]) for message in new if "address" in message.extras]
    return (SetDetails(filled_in=addresses[-1], words=text),) if addresses else ()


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


def _memory(conversation: Conversation, envelope: Envelope | None) -> Memory:
    """By mail, only the sender's own address opens an order. In what began as a chat, they must still give it."""
    memory = Memory.model_validate(conversation.memory)
    if not envelope:
        return memory

    def own(email: str | None) -> str | None:
        is_given = conversation.began_by_mail or (email or "").casefold() == envelope.sender.casefold()
        return envelope.sender if is_given and envelope.sender else None

    task = (
        memory.task.but(request=memory.request.but(email=own(memory.request.email))) if memory.request else memory.task
    )
    earlier = {"last_filed": memory.last_filed, "withdrawn": memory.withdrawn}
    their_own = {name: each and each.but(email=own(each.email)) for name, each in earlier.items()}
    queued = tuple(each.but(email=own(each.email)) for each in memory.queued)
    return memory.but(email=own(memory.email), task=task, queued=queued, **their_own)


def _ends_with_buttons(earlier: list[Message]) -> bool:
    """A yes that follows an agent's question, or a reply that was never sent, is no answer to the bot's summary."""
    replies = [message for message in earlier if message.role in (Role.BOT, Role.AGENT)]
    return bool(replies) and "choices" in replies[-1].extras and "unsent" not in replies[-1].extras
