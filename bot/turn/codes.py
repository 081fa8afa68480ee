"""A mailed code, by which a shopper who is not signed in proves that an email is theirs."""

import hmac
import re
import secrets
from dataclasses import replace

from actions.identity import Identity, Proof
from bot.handoff import identities
from bot.handoff.reasons import Reason
from bot.turn import wording
from bot.turn.effects import CODE_LIFE, Guessed, MailCode, Proved
from bot.turn.replies import Code, Inquiry, Memory, Reply
from bot.turn.shop import Shop
from models.base import now
from models.conversations import Decision

MOST_TRIES = 3
DIGITS = re.compile(r"(?<![\w#@.-])(\d{3})[ -]?(\d{3})(?![\w@-])", re.A)
WANTED = re.compile(r"^\W*(please )?(re)?(e-?mail|send)( me)? (a|the|another|a new) code\b", re.I)


def send(email: str, memory: Memory, inquiry: Inquiry, shop: Shop) -> Reply:
    """The reply is the same whether or not the address has ever ordered. Only one that has is mailed."""
    subjects = {"code": email, "visitor": inquiry.visitor}
    with shop.db.read() as session:
        is_spent = identities.is_spent(session, **subjects)
    if is_spent or not shop.settings.smtp_url:
        return Reply(Decision.ESCALATE, Reason.UNVERIFIED, "")
    code = Code(email=email, digits=f"{secrets.randbelow(10**6):06}", expires=now() + CODE_LIFE)
    mailing = (MailCode(email, code.digits),) if shop.store.orders_of(email) else ()
    memory = memory.model_copy(update={"code": code, "wants_code": False, "asked_back": 0})
    return Reply(
        Decision.CLARIFY,
        Reason.REQUEST_DETAILS,
        wording.code_sent(email),
        memory=memory,
        effects=(Guessed(subjects), *mailing),
    )


def is_given(inquiry: Inquiry) -> bool:
    return bool(inquiry.memory.code and DIGITS.search(inquiry.message))


def redeem(inquiry: Inquiry) -> tuple[Inquiry, Proved] | Reply:
    """The inquiry of a shopper who is now known, or else what to tell them."""
    code, typed = inquiry.memory.code, "".join(DIGITS.findall(inquiry.message)[0])
    assert code
    if code.expires > now() and hmac.compare_digest(code.digits, typed):
        identity, memory = Identity(code.email, Proof.CODE), inquiry.memory.model_copy(update={"code": None})
        return replace(inquiry, message="", identity=identity, memory=memory), Proved(identity)
    if code.tries + 1 >= MOST_TRIES:
        return Reply(Decision.ESCALATE, Reason.UNVERIFIED, "")
    memory = inquiry.memory.model_copy(update={"code": code.model_copy(update={"tries": code.tries + 1})})
    return Reply(Decision.CLARIFY, Reason.REQUEST_DETAILS, wording.WRONG_CODE, memory=memory)
