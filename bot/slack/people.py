"""Slack's users, as agents."""

import logging
from contextlib import suppress
from typing import Any

from slack_sdk import WebClient
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from bot.core.database import Database
from bot.jobs.outbox import DeliveryError
from bot.slack.posting import calling_slack
from models.people import Agent

log = logging.getLogger(__name__)

NAMELESS = "Our team"


def agent_id(db: Database, client: WebClient, user: str) -> int:
    """Each is listed from the first thing that they do."""
    known = select(Agent).where(Agent.slack_user == user)
    with db.read() as session:
        agent = session.scalar(known)
    if agent and agent.name != NAMELESS:
        return agent.id
    name = _name(client, user)
    with suppress(IntegrityError), db.write() as session:  # Two of their events can arrive together.
        agent = session.scalar(known) or Agent(slack_user=user, is_waiting=True)
        agent.name = name
        session.add(agent)
    with db.read() as session:
        return session.scalars(known).one().id


def _name(client: WebClient, user: str) -> str:
    try:
        with calling_slack():
            found: dict[str, Any] = client.users_info(user=user).get("user", {})
    except DeliveryError as error:
        log.warning("Could not look up a Slack user's name: %s", error)
        return NAMELESS
    return str(found.get("profile", {}).get("display_name") or found.get("real_name") or NAMELESS)
