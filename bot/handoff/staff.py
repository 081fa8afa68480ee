"""Agents and managers, and the links that sign them in."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.handoff.tokens import hashed, new_token
from models.base import now
from models.people import Agent, Pass

LINK_LIFE = timedelta(hours=24)
SESSION_LIFE = timedelta(days=14)


def invite(session: Session, name: str, *, is_manager: bool) -> str:
    """The token of a one-time sign-in link. The account is made if it is new, and given the role."""
    agent = session.scalar(select(Agent).where(Agent.name == name, Agent.slack_user.is_(None))) or Agent(name=name)
    agent.is_manager = is_manager
    return _issue(session, agent, LINK_LIFE, is_link=True)


def sign_in(session: Session, link_token: str) -> str | None:
    """Trade a link's token, once, for a session's."""
    session.execute(delete(Pass).where(Pass.expires_at < now()))
    agent_id = session.scalar(
        delete(Pass).where(Pass.token_hash == hashed(link_token), Pass.is_link).returning(Pass.agent_id)
    )
    return None if agent_id is None else _issue(session, session.get_one(Agent, agent_id), SESSION_LIFE, is_link=False)


def signed_in(session: Session, token: str) -> Agent | None:
    found = session.get(Pass, hashed(token))
    return found.agent if found and not found.is_link and found.expires_at > now() else None


def sign_out(session: Session, token: str) -> None:
    session.execute(delete(Pass).where(Pass.token_hash == hashed(token)))


def _issue(session: Session, agent: Agent, life: timedelta, *, is_link: bool) -> str:
    token = new_token()
    session.add(Pass(token_hash=hashed(token), agent=agent, is_link=is_link, expires_at=now() + life))
    return token
