"""Store a turn's reply with all that follows from it, in one transaction, if it is still wanted."""

from dataclasses import replace

from sqlalchemy.orm import Session

from bot.approvals import lifecycle, standing_rules
from bot.conversations import channels, outcomes, transcript
from bot.conversations.reasons import HELD_BACK, UNANSWERED, Reason
from bot.desk import states, visitors, wait_times
from bot.jobs import outages, outbox
from bot.locales import chat, requests
from bot.locales.grammar import joined
from bot.turn import scored_drafts, tagging
from bot.turn.fallback import Handled
from bot.turn.inquiry import Inquiry
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from bot.turn.tasks import Idle
from models.base import now
from models.conversations import Conversation, Decision, Medium, Role, State, Turn, TurnStatus
from models.gaps import Unanswered
from models.handoffs import JobKind, Service


def commit(session: Session, claimed: Turn, inquiry: Inquiry, handled: Handled) -> bool:
    reply, shop = handled.reply, handled.shop
    conversation = transcript.find(session, claimed.conversation_id, lock=True)
    turn = session.get_one(Turn, claimed.id, with_for_update=True)
    conversation.cost += handled.cost
    if turn.status is not TurnStatus.OPEN or turn.lease != claimed.lease:
        return False  # An agent took the conversation, or another process took the turn.
    if turn.last_seq != claimed.last_seq:  # The shopper wrote again meanwhile, so start over with all that they said.
        turn.lease, turn.lease_until, turn.attempts = None, now(), 0
        return False
    if conversation.medium is Medium.MAIL and not _is_still_as_loaded(session, conversation, inquiry, shop):
        turn.lease, turn.lease_until, turn.attempts = None, now(), 0
        return False
    shown = _on_the_card(conversation)
    for effect in reply.effects:
        effect.apply(session, conversation)
    proposal = reply.proposal
    if proposal and not lifecycle.file(session, conversation, proposal.approval, proposal.order, proposal.replaces):
        text = joined(requests.ALREADY_OPEN, chat.team_asked(is_waiting=inquiry.waiting))
        reply = replace(reply, text=text, reason=Reason.HIGH_RISK, proposal=None, owes_a_reply=True)
        reply = replace(reply, choices=(), form=None, memory=reply.memory.but(task=Idle(), queued=(), buttons={}))
    _send(session, conversation, reply, can_mail=shop.settings.can_mail, inquiry=inquiry)
    _record(conversation, turn, reply, shop.model.name)
    session.add_all(scored_drafts.as_row(draft, shop, conversation.id, turn.id) for draft in reply.drafts)
    _count(session, conversation, turn, inquiry, reply)
    _hand_off(session, conversation, turn, reply)
    if reply.proposal:
        standing_rules.attach(session, reply.proposal.approval)
        lifecycle.announce(session, conversation, reply.proposal.approval)
    elif shown and (shown != _on_the_card(conversation) or reply.reason in HELD_BACK):
        outbox.add(session, JobKind.CARD, conversation.id, outbox.CAN_WAIT)
    if handled.trouble or (reply.drafts and not reply.is_repeated):
        outages.note(session, Service.MODEL, handled.trouble)
    return True


def _hand_off(session: Session, conversation: Conversation, turn: Turn, reply: Reply) -> None:
    """A case is tagged from its start, and its card quotes the message that began it."""
    began_in = conversation.case_turn_id or turn.id
    conversation.case_turn_id = began_in if conversation.case_due_at else None
    if conversation.case_turn_id == turn.id or reply.decision is Decision.ESCALATE:
        tagging.tag(session, conversation, reply)
    if reply.decision is Decision.ESCALATE:
        about = session.get_one(Turn, began_in) if reply.reason is Reason.CASE else turn
        states.hand_off(session, conversation, about, reply.reason, owes_a_reply=reply.owes_a_reply)


def _is_still_as_loaded(session: Session, conversation: Conversation, inquiry: Inquiry, shop: Shop) -> bool:
    """Many mails from one address are worked on at once, and only so many of them may be answered."""
    visitors.lock(session, conversation)
    if not inquiry.envelope or inquiry.envelope.held_because:
        return True
    return not channels.of(conversation).needs_an_agent(session, conversation, can_mail=shop.settings.can_mail)


def _count(session: Session, conversation: Conversation, turn: Turn, inquiry: Inquiry, reply: Reply) -> None:
    """Note what the dashboard counts."""
    if reply.only_acknowledges:
        turn.reasons = [*turn.reasons, Reason.THANKED]
    if reply.reason in UNANSWERED:
        question, is_handed_off = reply.attempt.question or inquiry.message, reply.decision is Decision.ESCALATE
        session.add(Unanswered(turn_id=turn.id, question=question, product=reply.product, is_handed_off=is_handed_off))
    outcomes.update(session, conversation)


def _on_the_card(conversation: Conversation) -> tuple[object, ...] | None:
    """What a turn can change of a waiting conversation's card."""
    is_waiting = conversation.state is State.WAITING
    shown = (conversation.order_summary, bool(conversation.request_under_way), conversation.case_details)
    return shown if is_waiting else None


def _send(session: Session, conversation: Conversation, reply: Reply, *, can_mail: bool, inquiry: Inquiry) -> None:
    text, extras, channel = reply.text, reply.extras(), channels.of(conversation)
    is_handing_off = reply.decision is Decision.ESCALATE and conversation.state is State.BOT
    if is_handing_off and (warning := wait_times.warning(session, conversation, can_mail=can_mail)):
        text, extras = f"{text}\n\n{warning}", extras | {"asks_for_email": can_mail and not conversation.email}
    if why := channel.needs_an_agent(session, conversation, can_mail=can_mail):
        extras |= {"unsent": why}
    elif inquiry.envelope and (reply.only_acknowledges or inquiry.envelope.held_because):
        extras |= {"unsent": inquiry.envelope.held_because or "thanks need no answer"}
    transcript.append(session, conversation, Role.BOT, text, mirror="unsent" not in extras, extras=extras)
    if "unsent" not in extras:
        channel.send_the_bots_reply(session, conversation)


def _record(conversation: Conversation, turn: Turn, reply: Reply, model: str) -> None:
    conversation.memory = reply.memory.model_dump(mode="json")
    turn.status, turn.finished_at, turn.reply_seq, turn.model = TurnStatus.DONE, now(), conversation.last_seq, model
    turn.decision, turn.reasons = reply.decision, [reply.reason]
    turn.intent, turn.risk, turn.product = reply.tag.intent, reply.tag.risk, reply.product
    turn.draft, turn.confidence = reply.attempt.text or None, reply.attempt.confidence
    turn.sources, turn.signals = reply.cited(), reply.attempt.signals
