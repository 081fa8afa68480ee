"""/candor, and the buttons that are about the whole desk."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from slack_bolt import Ack
from slack_sdk import WebClient
from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from bot.conversations.transcript import UNSTORABLE
from bot.core.database import Database
from bot.desk import moves, states
from bot.jobs import outbox
from bot.reports import past
from bot.slack import people, summaries
from bot.slack.buttons import on_taking
from models.base import now
from models.handoffs import HandoffRecord, JobKind
from models.people import Agent

USAGE = (
    "/candor shows the queue and today's figures, and /candor search WORDS finds past conversations. "
    "/candor next, /candor pause and /candor resume do as they say."
)
SECOND_CLICK = timedelta(seconds=3)


@dataclass(frozen=True)
class Commands:
    db: Database
    client: WebClient
    channel: str

    def slash(self, ack: Ack, command: dict[str, str]) -> None:
        word = command.get("text", "").strip().lower()
        # A slash command works for the whole workspace, and the queue is for those who were let into the channel.
        if command.get("channel_id") != self.channel:
            ack(text=f"Use /candor in <#{self.channel}>.")
        elif word in ("", "queue", "today"):
            with self.db.read() as session:
                summary = summaries.desk(session)
            ack(text=summary.text, blocks=summary.blocks)
        elif word in ("next", "pause", "resume"):
            self._do(word, command["user_id"])
            ack()
        elif word.startswith("search "):
            self._search(ack, command["text"].split(maxsplit=1)[1].strip(), command["user_id"])
        else:
            ack(text=USAGE)

    def _search(self, ack: Ack, words: str, user: str) -> None:
        agent_id = people.agent_id(self.db, self.client, user)
        with self.db.read() as session:
            rows = past.search(session, session.get_one(Agent, agent_id), UNSTORABLE.sub("", words))
            ack(text=f"{len(rows) or 'None'} found.", blocks=summaries.found(session, rows))

    def press(self, ack: Ack, body: dict[str, Any], action: dict[str, Any]) -> None:
        self._do(action["value"], body["user"]["id"], is_clicked=True)
        ack()

    def _do(self, word: str, user: str, *, is_clicked: bool = False) -> None:
        agent_id = people.agent_id(self.db, self.client, user)
        with self.db.write() as session:
            agent = session.get_one(Agent, agent_id, with_for_update={"key_share": True})
            if is_clicked and word == "next" and _has_just_taken_one(session, agent):
                return
            if word != "next":
                moves.pause_the_bot(session, agent, paused=word == "pause")
            elif taken := states.take_next(session, agent):
                outbox.add(session, JobKind.HINT, taken.id, user=user, text=on_taking(session), in_channel=True)
            else:
                outbox.add(session, JobKind.HINT, None, user=user, text="Nobody is waiting.")


def _has_just_taken_one(session: Session, agent: Agent) -> bool:
    """The button stays in the channel for later, so only the time tells a double click."""
    taken = (
        HandoffRecord.agent_id == agent.id,
        HandoffRecord.ended_at.is_(None),
        HandoffRecord.taken_at > now() - SECOND_CLICK,
    )
    return bool(session.scalar(select(exists().where(*taken))))
