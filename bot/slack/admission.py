"""Who may press buttons and use /candor: anyone in a private channel, and otherwise those whom a manager lets in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from slack_bolt import BoltResponse
from slack_sdk import WebClient

from bot.core.database import Database
from bot.desk import tag_rules
from bot.jobs import outbox
from bot.jobs.outbox import DeliveryError
from bot.slack import people
from bot.slack.posting import calling_slack
from models.handoffs import JobKind
from models.people import Agent

NOT_LET_IN = "Nothing was done. Ask a manager to make you an agent, under Set up → People."


@dataclass(frozen=True)
class Door:
    db: Database
    client: WebClient
    channel: str

    def guard(self, body: dict[str, Any], next_: Callable[[], BoltResponse]) -> BoltResponse:
        """What is typed in a thread needs no guard, since only a conversation's holder is relayed."""
        user = body.get("user_id") or body.get("user", {}).get("id")
        channel = body.get("channel_id") or body.get("channel", {}).get("id") or self.channel
        is_turned_away_later = "command" in body and not is_the_desks(self.db, channel, self.channel)
        if not user or is_turned_away_later or self._admits(user, channel):
            return next_()
        with self.db.write() as session:
            outbox.add(session, JobKind.HINT, None, user=user, text=NOT_LET_IN, channel=channel)
        return BoltResponse(status=200)

    def _admits(self, user: str, channel: str) -> bool:
        agent_id = people.agent_id(self.db, self.client, user)
        with self.db.read() as session:
            agent = session.get_one(Agent, agent_id)
        if agent.is_removed or not agent.is_waiting:
            return not agent.is_removed
        if not self._is_private(channel):
            return False
        with self.db.write() as session:
            session.get_one(Agent, agent_id).is_waiting = False
        return True

    def _is_private(self, channel: str) -> bool:
        try:
            with calling_slack():
                return not is_open(self.client.conversations_info(channel=channel)["channel"])
        except DeliveryError:
            return False


def is_the_desks(db: Database, channel: str, main: str) -> bool:
    with db.read() as session:
        return channel == main or channel in tag_rules.channels(session)


def is_open(channel: dict[str, Any]) -> bool:
    """To the whole workspace, or to another company's."""
    return channel.get("is_private") is False or bool(channel.get("is_ext_shared"))
