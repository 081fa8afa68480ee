"""A mailed code, by which a shopper who is not signed in proves that an email is theirs."""

import hmac
import secrets

from actions.identity import Identity, Proof
from bot.conversations import identities
from bot.conversations.reasons import Reason
from bot.locales import orders
from bot.turn.dialogue import Dialogue
from bot.turn.effects import CODE_LIFE, Guessed, MailCode, Proved
from bot.turn.memory import Code
from bot.turn.outcomes import Ask, Handoff
from models.base import now

MOST_TRIES = 3


def send(email: str, dialogue: Dialogue, *, to_anyone: bool = False) -> Ask | Handoff:
    """Without `to_anyone`, only an address that has ordered is mailed. The reply is the same either way."""
    shop, subjects = dialogue.shop, {"code": email, "visitor": dialogue.inquiry.visitor}
    with shop.db.read() as session:
        is_spent = identities.is_spent(session, **subjects)
    if is_spent or not shop.settings.smtp_url:
        return _given_up(dialogue)
    code = Code(email=email, digits=f"{secrets.randbelow(10**6):06}", expires=now() + CODE_LIFE)
    if to_anyone or shop.store.orders_of(email):
        dialogue.effects.append(MailCode(email, code.digits))
    dialogue.effects.append(Guessed(subjects))
    dialogue.remember(code=code)
    return Ask(Reason.REQUEST_DETAILS, orders.code_sent(email))


def redeem(typed: str, dialogue: Dialogue) -> Ask | Handoff | None:
    """None if they typed none or are now proved, and otherwise what to tell them."""
    code = dialogue.memory.code
    if code is None or not typed:
        return None
    if code.expires > now() and hmac.compare_digest(code.digits, typed):
        dialogue.identity = Identity(code.email, Proof.CODE)
        dialogue.effects.append(Proved(dialogue.identity))
        dialogue.remember(code=None, wants_code=False)
        return None
    if code.tries + 1 >= MOST_TRIES:
        return _given_up(dialogue)
    dialogue.remember(code=code.but(tries=code.tries + 1))
    return Ask(Reason.REQUEST_DETAILS, orders.WRONG_CODE)


def _given_up(dialogue: Dialogue) -> Handoff:
    dialogue.stop_asking()
    return Handoff(Reason.UNVERIFIED)
