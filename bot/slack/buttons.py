"""A card's buttons, and the forms that they open."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from slack_bolt import Ack
from slack_sdk import WebClient
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.desk import drafts, moves, remarks, states
from bot.jobs.outbox import DeliveryError
from bot.slack import blocks, people, threads
from bot.slack.blocks import Block
from bot.slack.posting import calling_slack
from bot.teaching import proposed_answers
from models.conversations import Conversation
from models.lessons import AnswerStatus
from models.people import Agent

Body = dict[str, Any]


@dataclass(frozen=True)
class Press:
    """Who pressed, on which conversation, and the numbers of the draft, message or request that the button is for."""

    session: Session
    conversation: Conversation
    agent: Agent
    number: int = 0
    version: int = 0
    response: Body = field(default_factory=dict, kw_only=True)
    """What becomes of a submitted form. Left empty, it closes."""

    def hint(self, text: str) -> None:
        states.hint(self.session, self.conversation, self.agent, text, in_channel=True)

    def welcome(self) -> None:
        self.hint(on_taking(self.session))


def on_taking(session: Session) -> str:
    if load_profile(session).marked_only:
        return f"It's yours. Only lines that you start with {remarks.SEND} in its thread go to the shopper."
    return (
        "It's yours, and only your replies reach the shopper. Everything that you write in its thread is sent, "
        f"except what follows {remarks.ASIDE} and messages that mention a colleague."
    )


@dataclass(frozen=True)
class Buttons:
    db: Database
    client: WebClient

    def move(self, ack: Ack, body: Body, action: Body) -> None:
        with self.pressed(ack, body) as press:
            if moves.MOVES[action["action_id"]].make(press.session, press.conversation, press.agent):
                press.welcome()

    def send_draft(self, ack: Ack, body: Body) -> None:
        with self.pressed(ack, body) as press:
            turn = drafts.find(press.session, press.conversation, press.number)
            if drafts.send(press.session, press.conversation, press.agent, turn, turn.draft or ""):
                press.welcome()

    def wrong_draft(self, ack: Ack, body: Body) -> None:
        with self.pressed(ack, body) as press:
            drafts.reject(press.session, press.agent, drafts.find(press.session, press.conversation, press.number))

    def edit_draft(self, ack: Ack, body: Body) -> None:
        with self.opening(ack, body) as (press, forms):
            turn = drafts.find(press.session, press.conversation, press.number)
            reply = blocks.text_input("reply", "Your reply", turn.draft or "")
            reworded = blocks.checkbox("reworded", "To help the bot learn", "The draft was right; I only reworded it")
            about = f"{press.conversation.id} {turn.id}"
            forms.append(blocks.modal("edited_draft", "Edit and send", "Send", about, reply, reworded))

    def edited_draft(self, ack: Ack, body: Body, view: Body) -> None:
        form = blocks.filled_in(view)
        with self.pressed(ack, body) as press:
            turn = drafts.find(press.session, press.conversation, press.number, is_edited=True)
            reworded = bool(form.get("reworded"))
            if drafts.send(press.session, press.conversation, press.agent, turn, form["reply"], reworded=reworded):
                press.welcome()

    def save_answer(self, ack: Ack, body: Body) -> None:
        with self.opening(ack, body) as (press, forms):
            seq = proposed_answers.fullest_reply(press.session, press.conversation)
            answer = proposed_answers.suggestion(press.session, press.conversation, seq, press.agent)
            fields = (
                blocks.text_input("question", "When a shopper asks", answer.question),
                blocks.text_input("answer", "The bot may answer", answer.text),
                blocks.context("Leave out anything personal. A manager approves it before any shopper gets it."),
            )
            about = f"{press.conversation.id} {seq}"
            forms.append(blocks.modal("saved_answer", "Save as answer", "Save", about, *fields))

    def saved_answer(self, ack: Ack, body: Body, view: Body) -> None:
        form = blocks.filled_in(view)
        with self.pressed(ack, body) as press:
            answer = proposed_answers.propose(press.session, press.conversation, press.number, press.agent)
            if answer.status in (None, AnswerStatus.PROPOSED):
                answer.question, answer.text = (transcript.checked(form[name]) for name in ("question", "answer"))
            press.hint("Saved. The bot will use it once a manager has approved it.")

    @contextmanager
    def pressed(self, ack: Ack, body: Body, *, is_on_a_card: bool = True) -> Iterator[Press]:
        """One transaction. A refusal undoes it, and is shown in the form if there is one, or else as a hint."""
        about = body["view"]["private_metadata"] if body["type"] == "view_submission" else body["actions"][0]["value"]
        conversation_id, *numbers = about.split()
        agent_id = people.agent_id(self.db, self.client, body["user"]["id"])
        with self.db.write() as session:
            conversation = transcript.find(session, conversation_id, lock=True)
            if is_on_a_card:
                _note_card(session, conversation, body.get("container", {}))
            press = Press(session, conversation, session.get_one(Agent, agent_id), *map(int, numbers[:2]))
            try:
                with session.begin_nested():
                    yield press
            except CandorError as refusal:
                if body["type"] == "view_submission":
                    ack(**_refused(body["view"], str(refusal)))
                    return
                press.hint(str(refusal))
        ack(**press.response)

    @contextmanager
    def opening(self, ack: Ack, body: Body) -> Iterator[tuple[Press, list[Block]]]:
        """Like `pressed`, and then opens the form that was added. The trigger lasts three seconds, so no worker can."""
        forms: list[Block] = []
        with self.pressed(ack, body) as press:  # Bolt sends the acknowledgement when the listener returns.
            yield press, forms
        try:
            with calling_slack():
                for form in forms:
                    opened: Body = self.client.views_open(trigger_id=body["trigger_id"], view=form).get("view", {})
                    form["id"] = opened.get("id")
        except DeliveryError as error:
            with self.pressed(ack, body) as press:
                press.hint(f"The form did not open. {error}. Please try again.")


def _refused(view: Body, cause: str) -> Body:
    """Slack shows an error under a field, so a form that has none is replaced."""
    if fields := list(view["state"]["values"]):
        return {"response_action": "errors", "errors": {fields[0]: cause}}
    return {"response_action": "update", "view": blocks.modal("refused", "Not done", "", "-", *blocks.sections(cause))}


def _note_card(session: Session, conversation: Conversation, container: Body) -> None:
    """Slack may have shown a card whose worker never heard back. The agent's replies under it must not be lost."""
    ts = container.get("message_ts")
    if ts and container.get("thread_ts", ts) == ts and not threads.current(session, conversation.id):
        threads.keep(session, conversation, container["channel_id"], ts)
