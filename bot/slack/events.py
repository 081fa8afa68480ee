"""What agents do in Slack: press a card's buttons, and write in its thread."""

import logging
import re
from contextlib import suppress
from typing import Any

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.errors import SlackApiError
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from bot.database import Database
from bot.errors import CandorError
from bot.handoff import incoming, outbox, states, transcript
from bot.settings import Settings
from bot.slack import text
from bot.slack.client import client
from models.conversations import Conversation
from models.handoffs import Errand, SlackThread
from models.people import Agent

log = logging.getLogger(__name__)

WRITTEN_BY_PEOPLE = (None, "thread_broadcast", "file_share")
ON_TAKING = (
    "It's yours. What you write in this thread now goes to the shopper, "
    "except lines that start with // or mention a colleague."
)


def bolt_app(db: Database, settings: Settings) -> App:
    desk, slack = Desk(db, settings), client(settings)
    app = App(
        client=slack,
        # Otherwise Bolt acknowledges first, and an event that then fails to be stored is never sent again.
        process_before_response=True,
        # One workspace and one token: nothing to look up, and no call to Slack that could fail.
        authorize=lambda team_id: AuthorizeResult(enterprise_id=None, team_id=team_id, bot_token=slack.token),
        token_verification_enabled=False,
        request_verification_enabled=False,  # The HTTP route has done it, and Socket Mode has no signatures.
        logger=_quiet_logger(),
    )
    app.action(re.compile(f"^({'|'.join(states.MOVES)})$"))(desk.press)
    app.event("message")(desk.hear)
    return app


def _quiet_logger() -> logging.Logger:
    # Below this level Bolt logs whole payloads, shoppers' words and all.
    logger = logging.getLogger("bot.slack.bolt")
    logger.setLevel(logging.ERROR)
    return logger


class Desk:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._client = client(settings, timeout=1)  # Slack waits three seconds for an acknowledgement.

    def press(self, ack: Ack, action: dict[str, Any], body: dict[str, Any]) -> None:
        agent = self._agent(body["user"]["id"], body["user"].get("name"))
        with suppress(transcript.NoSuchConversation), self._db.write() as session:
            conversation = transcript.find(session, action.get("value", ""), lock=True)
            try:
                if states.MOVES[action["action_id"]](session, conversation, session.merge(agent)):
                    _hint(session, conversation, agent, ON_TAKING)
            except states.NotYours as refusal:
                _hint(session, conversation, agent, str(refusal))
        ack()

    def hear(self, event: dict[str, Any]) -> None:
        if event.get("bot_id") or event.get("subtype") not in WRITTEN_BY_PEOPLE or text.is_aside(event.get("text", "")):
            return
        in_thread = (SlackThread.channel == event.get("channel"), SlackThread.ts == event.get("thread_ts"))
        with self._db.read() as session:
            conversation_id = session.scalar(select(SlackThread.conversation_id).where(*in_thread))
        if conversation_id is None:
            return
        agent = self._agent(event["user"])
        with self._db.write() as session:
            conversation = transcript.find(session, conversation_id, lock=True)
            reply = text.readable(text.without_aside(event.get("text", "")))
            try:
                incoming.from_agent(session, conversation, session.merge(agent), reply, event["ts"], in_slack=True)
            except CandorError as refusal:
                _hint(session, conversation, agent, f"That was not sent to the shopper. {refusal}")
            if event.get("files"):
                _hint(session, conversation, agent, "Files are not sent to the shopper.")

    def _agent(self, user: str, fallback_name: str | None = None) -> Agent:
        known = select(Agent).where(Agent.slack_user == user)
        with self._db.read() as session:
            if agent := session.scalar(known):
                return agent
        name = self._name(user) or fallback_name or "Our team"
        with suppress(IntegrityError), self._db.write() as session:  # Two of their events can arrive together.
            session.add(Agent(name=name, slack_user=user))
        with self._db.read() as session:
            return session.scalars(known).one()

    def _name(self, user: str) -> str | None:
        try:
            found: dict[str, Any] = self._client.users_info(user=user).get("user", {})
        except (SlackApiError, OSError) as error:
            log.warning("Could not look up a Slack user's name: %s", error)
            return None
        name: str | None = found.get("profile", {}).get("display_name") or found.get("real_name")
        return name


def _hint(session: Session, conversation: Conversation, agent: Agent, hint: str) -> None:
    outbox.add(session, Errand.HINT, conversation.id, user=agent.slack_user, text=hint)
