"""Agents and managers, and the links and passwords that sign them in."""

import unicodedata
from datetime import timedelta
from functools import cache
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.tokens import hashed, new_token
from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.desk import states
from models.base import now
from models.conversations import Conversation, State
from models.people import Agent, Pass

LINK_LIFE = timedelta(hours=24)
SESSION_LIFE = timedelta(days=14)
SCANNERS_VISIT = timedelta(minutes=1)
"""A mail scanner has left by then."""
SHORTEST_PASSWORD = 12
STAFF_LOCK = 0x57AF
Role = Literal["agent", "approver", "manager", "removed"]

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def invite(session: Session, name: str, *, is_manager: bool) -> str:
    """The token of a one-time sign-in link. The account is made if it is new, and never loses a role by this."""
    agent = by_name(session, name) or Agent(name=name)
    agent.is_manager, agent.is_removed = is_manager or bool(agent.is_manager), False
    return _issue(session, agent, LINK_LIFE, is_link=True)


def invite_anew(session: Session, name: str, token: str) -> None:
    """For /admin, where a name that somebody has must never open their account. The same token again does nothing."""
    take_lock(session, STAFF_LOCK)
    if not (agent := by_name(session, name)):
        _issue(session, Agent(name=name), LINK_LIFE, is_link=True, token=token)
    elif not (earlier := session.get(Pass, hashed(token))) or earlier.agent_id != agent.id:
        state = "was removed, and can be restored below" if agent.is_removed else "has an account already"
        raise CandorError(f"{agent.name} {state}. For someone else, use another name.")


def link_again(session: Session, agent: Agent, token: str) -> None:
    if agent.is_manager or agent.is_removed or agent.slack_user:
        raise CandorError("Only an agent or an approver can get a link here. For a manager, run `candor invite`.")
    if not session.get(Pass, hashed(token)):
        _issue(session, agent, LINK_LIFE, is_link=True, token=token)


def find(session: Session, agent_id: int) -> Agent:
    if not (agent := session.get(Agent, agent_id)):
        raise CandorError("There is no such person.")
    return agent


def colleagues(session: Session) -> list[Agent]:
    return list(session.scalars(select(Agent).where(~Agent.is_removed).order_by(Agent.name)))


def sign_in(session: Session, link_token: str) -> str | None:
    """A session's token for a link's. Mail scanners open links too, so only `spend_link` uses this one up."""
    session.execute(delete(Pass).where(Pass.expires_at < now()))
    link = session.get(Pass, hashed(link_token), with_for_update={"of": Pass})
    if not (link and link.is_link):
        return None
    token = new_token()
    expires_at = now() + SESSION_LIFE
    session.add(
        Pass(
            token_hash=hashed(token), agent=link.agent, is_link=False, link_hash=link.token_hash, expires_at=expires_at
        )
    )
    return token


def link_to_spend(session: Session, token: str, *, is_sending_a_form: bool) -> str | None:
    """The hash of the link that opened this session, once it is plain that a person is using it."""
    found = session.get(Pass, hashed(token))
    if not (found and found.link_hash):
        return None
    opened_at = found.expires_at - SESSION_LIFE
    return found.link_hash if is_sending_a_form or now() - opened_at > SCANNERS_VISIT else None


def spend_link(session: Session, link_hash: str, token: str) -> None:
    """End the link, and every session that it opened but this one."""
    session.execute(delete(Pass).filter_by(token_hash=link_hash))
    session.execute(delete(Pass).where(Pass.link_hash == link_hash, Pass.token_hash != hashed(token)))
    session.execute(update(Pass).filter_by(token_hash=hashed(token)).values(link_hash=None))


def password_hash(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise CandorError(f"A password needs {SHORTEST_PASSWORD} characters or more.")
    return _hasher.hash(password.encode(errors="replace"))


def by_name(session: Session, name: str) -> Agent | None:
    """In any case. An earlier version allowed both Sam and sam, and then the exact one wins."""
    accounts = session.scalars(select(Agent).where(Agent.slack_user.is_(None)).order_by(Agent.id))
    same = [each for each in accounts if _plain(each.name) == _plain(name)]
    return next((each for each in same if each.name == name), next(iter(same), None))


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def has_password(agent: Agent | None, password: str) -> bool:
    """It takes as long for a name that nobody has."""
    stored = agent and agent.password_hash
    try:
        return _hasher.verify(stored or _decoy(), password.encode(errors="replace")) and bool(stored)
    except VerificationError:
        return False


def start_session(session: Session, agent: Agent) -> str:
    return _issue(session, agent, SESSION_LIFE, is_link=False)


def end_sessions(session: Session, agent: Agent, *, but: str = "") -> None:
    session.execute(delete(Pass).where(Pass.agent_id == agent.id, Pass.token_hash != hashed(but)))


def set_role(session: Session, agent: Agent, role: Role, *, can_mail: bool) -> None:
    agent.is_manager, agent.is_approver, agent.is_removed = role == "manager", role == "approver", role == "removed"
    agent.is_waiting = False
    if agent.is_removed:
        agent.password_hash = None
        end_sessions(session, agent)
        for held in session.scalars(select(Conversation.id).filter_by(agent_id=agent.id, state=State.HUMAN)).all():
            states.requeue(session, transcript.find(session, held, lock=True), can_mail=can_mail)


@cache
def _decoy() -> str:
    return _hasher.hash(new_token())


def signed_in(session: Session, token: str) -> Agent | None:
    found = session.get(Pass, hashed(token))
    return found.agent if found and not found.is_link and found.expires_at > now() else None


def sign_out(session: Session, token: str) -> None:
    session.execute(delete(Pass).where(Pass.token_hash == hashed(token)))


def _issue(session: Session, agent: Agent, life: timedelta, *, is_link: bool, token: str = "") -> str:
    token = token or new_token()
    session.add(Pass(token_hash=hashed(token), agent=agent, is_link=is_link, expires_at=now() + life))
    return token
