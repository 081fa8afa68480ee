"""The form with which an agent starts a mail."""

from dataclasses import dataclass

from slack_bolt import Ack
from slack_sdk import WebClient

from bot.core.database import Database
from bot.core.errors import CandorError
from bot.desk import first_mail
from bot.jobs.outbox import DeliveryError
from bot.slack import blocks, people
from bot.slack.buttons import Body
from bot.slack.posting import calling_slack
from models.people import Agent


@dataclass(frozen=True)
class MailForm:
    db: Database
    client: WebClient
    can_mail: bool

    def open(self, ack: Ack, trigger_id: str) -> None:
        if not self.can_mail:
            ack(text=first_mail.NO_MAIL)
            return
        fields = (
            blocks.text_input("address", "To", multiline=False),
            blocks.text_input("subject", "Subject", multiline=False),
            blocks.text_input("text", "Your message"),
        )
        try:
            with calling_slack():
                self.client.views_open(
                    trigger_id=trigger_id, view=blocks.modal("first_mail", "New mail", "Send", "-", *fields)
                )
        except DeliveryError as error:
            ack(text=f"The form did not open. {error}. Please try again.")
        else:
            ack()

    def send(self, ack: Ack, body: Body, view: Body) -> None:
        form, agent_id = blocks.filled_in(view), people.agent_id(self.db, self.client, body["user"]["id"])
        try:
            with self.db.write() as session:
                agent = session.get_one(Agent, agent_id, with_for_update={"key_share": True})
                first_mail.start(session, agent, **form, key=f"form {view['id']}", can_mail=self.can_mail)
        except CandorError as refusal:
            ack(response_action="errors", errors={"address": str(refusal)})
        else:
            ack()
