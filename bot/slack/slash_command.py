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
from bot.desk import moves, states, tags
from bot.jobs import outbox
from bot.reports import conversations, past
from bot.reports.views import VIEWS, Lists
from bot.slack import people, summaries
from bot.slack.admission import is_the_desks
from bot.slack.blocks import Post
from bot.slack.buttons import on_taking
from bot.slack.mail_form import MailForm
from models.base import now
from models.handoffs import HandoffRecord, JobKind
from models.people import Agent

USAGE = (
    f"/candor shows the queue and today's figures. Its lists are {', '.join(VIEWS)} and tag NAME. "
    "/candor search WORDS finds past conversations, and /candor mail starts a mail. "
    "/candor next, /candor pause and /candor resume do as they say."
)
SECOND_CLICK = timedelta(seconds=3)


@dataclass(frozen=True)
class Commands:
    db: Database
    client: WebClient
    channel: str
    mail_form: MailForm

    def slash(self, ack: Ack, command: dict[str, str]) -> None:
        # A slash command works for the whole workspace, and the queue is for those who were let into the channel.
        if not is_the_desks(self.db, channel := command.get("channel_id", ""), self.channel):
            ack(text=f"Use /candor in <#{self.channel}>.")
            return
        agent_id = people.agent_id(self.db, self.client, command["user_id"])
        first, _, rest = UNSTORABLE.sub("", command.get("text", "")).strip().partition(" ")
        match first.lower(), rest.strip():
            case ("next" | "pause" | "resume") as word, "":
                self._do(word, command["user_id"], channel)
                ack()
            case "mail", _:
                self.mail_form.open(ack, command["trigger_id"])
            case word, words:
                with self.db.read() as session:
                    listed = _listed(session, session.get_one(Agent, agent_id), word, words)
                ack(text=listed.text, blocks=listed.blocks)

    def press(self, ack: Ack, body: dict[str, Any], action: dict[str, Any]) -> None:
        self._do(action["value"], body["user"]["id"], body.get("channel", {}).get("id"), is_clicked=True)
        ack()

    def _do(self, word: str, user: str, channel: str | None, *, is_clicked: bool = False) -> None:
        agent_id = people.agent_id(self.db, self.client, user)
        with self.db.write() as session:
            agent = session.get_one(Agent, agent_id, with_for_update={"key_share": True})
            if is_clicked and word == "next" and _has_just_taken_one(session, agent):
                return
            if word != "next":
                moves.pause_the_bot(session, agent, paused=word == "pause")
            elif taken := states.take_next(session, agent):
                text = on_taking(session)
                outbox.add(session, JobKind.HINT, taken.id, user=user, text=text, in_channel=True, channel=channel)
            else:
                outbox.add(session, JobKind.HINT, None, user=user, text="Nobody is waiting for you.", channel=channel)


def _listed(session: Session, agent: Agent, word: str, words: str) -> Post:
    if word == "search" and words:
        rows = past.search(session, agent, words)
        return Post(f"{len(rows) or 'None'} found.", summaries.found(session, rows))
    lists = Lists(conversations.queue(session), agent)
    if word in ("", "queue", "today"):
        return summaries.desk(session, lists)
    if word in VIEWS:
        return summaries.view(session, VIEWS[word].label, lists.view(word))
    if word == "tag" and words:
        return summaries.view(session, f"Tagged {tags.name_of(words)}", lists.tagged(tags.name_of(words)))
    return Post(USAGE, [])


def _has_just_taken_one(session: Session, agent: Agent) -> bool:
    """The button stays in the channel for later, so only the time tells a double click."""
    taken = (
        HandoffRecord.agent_id == agent.id,
        HandoffRecord.ended_at.is_(None),
        HandoffRecord.taken_at > now() - SECOND_CLICK,
    )
    return bool(session.scalar(select(exists().where(*taken))))
