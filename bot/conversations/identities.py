"""What a shopper has proved about themselves, and the limits on guessing."""

import hmac
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from actions.identity import Identity, Proof
from bot.conversations.tokens import hashed
from bot.core.errors import CandorError
from bot.core.profile import secret
from bot.core.text import is_address, mailbox_of
from models.approvals import Guess
from models.base import now
from models.conversations import Conversation, Medium

LONGEST_SIGNATURE = timedelta(hours=25)
GUESS_MEMORY = timedelta(hours=1)
MOST_GUESSES = {"order": 5, "email": 5, "visitor": 10, "code": 3, "account": 10, "signing_in_from": 20}


class BadIdentity(CandorError):
    pass


class SomeoneElse(CandorError):
    status = 409


def signing_key(session: Session) -> str:
    return secret(session, "identity")


def sign_in(session: Session, conversation: Conversation, token: str) -> None:
    """`token` is customer|email|expiry|signature, which Liquid and PHP can each write in a line."""
    claims, _, signature = token.rpartition("|")
    expected = hmac.new(signing_key(session).encode(), claims.encode(errors="replace"), "sha256").hexdigest()
    if claims.count("|") != 2 or not hmac.compare_digest(expected, ascii(signature)[1:-1]):
        raise BadIdentity("The identity's signature is wrong. Sign customer|email|expiry with the key in Settings.")
    customer, email, expiry = claims.split("|")
    if not (customer.isprintable() and is_address(email)):
        raise BadIdentity("The identity needs a customer id and an email.")
    if not expiry.isdecimal() or not 0 < int(expiry) - now().timestamp() < LONGEST_SIGNATURE.total_seconds():
        raise BadIdentity("The identity has expired, or would last more than a day.")
    before = conversation.identity["email"] if conversation.identity else conversation.email
    if before and before.casefold() != email.casefold():
        raise SomeoneElse("This conversation belongs to another shopper. Start a new one.")
    remember(conversation, Identity(email, Proof.SIGNED, customer), datetime.fromtimestamp(int(expiry), UTC))


def remember(conversation: Conversation, identity: Identity, until: datetime) -> None:
    conversation.identity = vars(identity) | {"until": until.isoformat()}
    if (conversation.email_is_doubted or not conversation.email) and not conversation.declines_mail:
        conversation.email, conversation.email_is_doubted = identity.email, False


def proved(conversation: Conversation) -> Identity | None:
    kept = conversation.identity
    return from_json(kept) if kept and datetime.fromisoformat(kept["until"]) > now() else None


def has_entered_a_code(conversation: Conversation, email: str) -> bool:
    """Ever. Nothing else shows that whoever holds a chat reads that address's mail."""
    kept = conversation.identity or {}
    return kept.get("proof") == Proof.CODE and kept["email"].casefold() == email.casefold()


def known(conversation: Conversation) -> Identity | None:
    """Who a reply may be written for. By mail that is only ever the owner of the address that it goes to."""
    identity, address = proved(conversation), conversation.email or ""
    if conversation.medium is Medium.CHAT or (identity and identity.email.casefold() == address.casefold()):
        return identity
    return Identity(address, Proof.MAILED) if address and conversation.began_by_mail else None


def from_json(kept: dict[str, str]) -> Identity:
    return Identity(kept["email"], Proof(kept["proof"]), kept["customer"])


def is_spent(session: Session, **subjects: str | None) -> bool:
    """Whether any of these, such as an order number or an email, has had its tries for the hour."""
    recent = select(func.count()).where(Guess.created_at > now() - GUESS_MEMORY)
    return any(
        (session.scalar(recent.where(Guess.subject == _subject(kind, value))) or 0) >= MOST_GUESSES[kind]
        for kind, value in subjects.items()
        if value
    )


def count(session: Session, subjects: Iterable[tuple[str, str | None]]) -> None:
    session.execute(delete(Guess).where(Guess.created_at < now() - GUESS_MEMORY))
    session.add_all(Guess(subject=_subject(kind, value)) for kind, value in subjects if value)


def forgive(session: Session, kind: str, value: str, most: int | None = None) -> None:
    latest = select(Guess.id).where(Guess.subject == _subject(kind, value)).order_by(Guess.id.desc()).limit(most)
    session.execute(delete(Guess).where(Guess.id.in_(latest)))


def _subject(kind: str, value: str) -> str:
    return hashed(f"{kind} {mailbox_of(value) if is_address(value) else value.casefold()}")
