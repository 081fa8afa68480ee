"""Two of a shopper's conversations become one for the team. No message moves, so no shopper sees anything new."""

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from actions.identity import Proof
from bot.conversations import identities, transcript
from bot.core.errors import CandorError
from bot.desk import parking, queue, states, tags
from bot.jobs import outbox
from bot.locales import desk
from models.base import now
from models.conversations import Conversation, Medium, Role, State
from models.handoffs import JobKind
from models.people import Agent
from models.tags import Tagging

MOST_CANDIDATES = 20
NOT_THE_SAME = "Nothing shows that these two are with the same shopper, so a reply could reach a stranger."


def candidates(session: Session, conversation: Conversation) -> list[str]:
    """The ids of the shopper's other open conversations that it can be merged with."""
    if not (conversation.is_with_the_team and conversation.email):
        return []
    theirs = (func.lower(Conversation.email) == conversation.email.lower(), Conversation.id != conversation.id)
    still_open = select(Conversation).where(*theirs, Conversation.state.in_([State.WAITING, State.HUMAN]))
    others = session.scalars(still_open.order_by(Conversation.created_at).limit(MOST_CANDIDATES))
    return [each.id for each in others if _may_answer_for(conversation, each) or _may_answer_for(each, conversation)]


def merged_into(session: Session, conversation_id: str) -> list[Conversation]:
    return list(session.scalars(select(Conversation).filter_by(merged_into_id=conversation_id, is_erased=False)))


def merge(session: Session, conversation: Conversation, agent: Agent, other_id: str) -> Conversation:
    """Returns the one that stays open. Where either could, that is the one that is taken, or else the older."""
    other = transcript.find(session, other_id, lock=True)
    if other.id == conversation.id or not (conversation.is_with_the_team and other.is_with_the_team):
        raise CandorError("Only two conversations that are both with the team can be merged.")
    ways = [pair for pair in ((conversation, other), (other, conversation)) if _may_answer_for(*pair)]
    if not ways:
        raise CandorError(NOT_THE_SAME)
    if not (ways := [(kept, ended) for kept, ended in ways if not states.owes_a_request(session, ended)]):
        raise CandorError("The one that would close has an open request. Decide or finish that first.")
    kept, ended = min(ways, key=lambda way: (way[0].state is not State.HUMAN, way[0].created_at))
    if ended.state is State.HUMAN:
        states.require_a_say(ended, agent)
    _pass_on(session, ended, kept)
    _end(session, ended, kept)
    outbox.add(session, JobKind.CARD, kept.id)
    news = f"{agent.name} has merged another conversation into this one. Answer both here."
    outbox.add(session, JobKind.ANNOUNCE, kept.id, text=news, link_to=ended.id)
    news = f"{agent.name} has merged this into another conversation. Answer it there."
    outbox.add(session, JobKind.ANNOUNCE, ended.id, text=news, link_to=kept.id)
    return kept


def _may_answer_for(kept: Conversation, ended: Conversation) -> bool:
    """Anyone can leave any address in a chat. So whoever reads `kept` must have shown that it is theirs."""
    address = (ended.email or "").casefold()
    if not address or ended.email_is_doubted or address != (kept.email or "").casefold():
        return False
    account = identities.proved(kept)
    is_one_account = account is not None and account.proof is Proof.SIGNED and account == identities.proved(ended)
    return kept.began_by_mail or identities.has_entered_a_code(kept, address) or is_one_account


def _pass_on(session: Session, ended: Conversation, kept: Conversation) -> None:
    """Its tags, its urgency, and any reply that it is owed."""
    old, handoff = queue.open_handoff(session, ended), queue.open_handoff(session, kept)
    assert old
    assert handoff
    handoff.gravity = max(handoff.gravity, old.gravity)
    taggings = session.scalars(select(Tagging).filter_by(conversation_id=ended.id))
    tags.add(session, kept, {each.name: each.gravity for each in taggings})
    tags.route(session, kept, handoff)
    if ended.state is State.WAITING or ended.owed_since:
        parking.wake(session, kept)
        handoff.is_owed_a_reply = True
        kept.owed_since = (kept.owed_since or now()) if kept.state is State.HUMAN else None


def _end(session: Session, ended: Conversation, kept: Conversation) -> None:
    if ended.medium is Medium.CHAT:
        notice = desk.answered_by_mail(ended.email or "") if kept.began_by_mail else desk.ANSWERED_IN_THE_OTHER_CHAT
        transcript.append(session, ended, Role.SYSTEM, notice, mirror=False)
    states.close_silently(session, ended)
    ended.merged_into_id, ended.merged_seq, ended.memory = kept.id, ended.last_seq, {"answers_an_agent": True}
    session.execute(update(Conversation).filter_by(merged_into_id=ended.id).values(merged_into_id=kept.id))
    if kept.merged_into_id == kept.id:  # It had been merged the other way once.
        kept.merged_into_id = None
    outbox.add(session, JobKind.CARD, ended.id)
