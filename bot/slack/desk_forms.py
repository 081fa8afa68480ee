"""The forms for a saved reply, for assigning, and for reading a shopper's history or original mail."""

from contextlib import suppress
from dataclasses import dataclass

from slack_bolt import Ack
from slack_sdk import WebClient
from sqlalchemy.orm import Session

from actions.identity import Identity
from actions.stores import Store, StoreOrder
from bot.approvals import order_text
from bot.conversations import identities, letters, transcript
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.desk import remarks, saved_replies, staff, states
from bot.jobs import outbox
from bot.reports import past
from bot.slack import blocks, summaries
from bot.slack.blocks import SECTION, Block, clipped
from bot.slack.buttons import Body, Buttons
from bot.slack.posting import Refused, calling_slack
from models.handoffs import Job, JobKind
from models.lessons import SavedReply

MOST_OPTIONS, MOST_ORIGINALS = 100, 3


@dataclass(frozen=True)
class DeskForms:
    buttons: Buttons

    def choose_a_reply(self, ack: Ack, body: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            if not (replies := saved_replies.every(press.session)):
                raise CandorError("There are no saved replies yet. A manager can add them under Answers in /admin.")
            field = blocks.select("reply", "Which one", {str(each.id): each.title for each in replies})
            forms.append(blocks.modal("reply_chosen", "Saved reply", "Next", press.conversation.id, field))

    def edit_the_reply(self, ack: Ack, body: Body, view: Body) -> None:
        with self.buttons.pressed(ack, body) as press:
            if not (reply := press.session.get(SavedReply, int(blocks.filled_in(view)["reply"] or 0))):
                raise CandorError("That saved reply has been deleted.")
            text = saved_replies.filled_in(press.session, press.conversation, press.agent, reply)
            field = blocks.text_input("text", "Your reply", text)
            editing = blocks.modal("reply_edited", "Saved reply", "Send", press.conversation.id, field)
            press.response.update(response_action="update", view=editing)

    def send_the_reply(self, ack: Ack, body: Body, view: Body) -> None:
        text = blocks.filled_in(view)["text"]
        with self.buttons.pressed(ack, body) as press:
            saved_replies.require_whole(text)
            if states.take(press.session, press.conversation, press.agent):
                press.welcome()
            remarks.reply(press.session, press.conversation, press.agent, text, key=f"form {view['id']}")

    def choose_a_colleague(self, ack: Ack, body: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            team = staff.colleagues(press.session)[:MOST_OPTIONS]
            names = {str(each.id): clipped(each.name, 60) + ("" if each.slack_user else " (inbox)") for each in team}
            field = blocks.select("colleague", "To", names)
            note = blocks.context("A colleague in Slack is listed once they have pressed a button here.")
            forms.append(blocks.modal("assigned", "Assign", "Assign", press.conversation.id, field, note))

    def assign(self, ack: Ack, body: Body, view: Body) -> None:
        with self.buttons.pressed(ack, body) as press:
            colleague = staff.find(press.session, int(blocks.filled_in(view)["colleague"] or 0))
            states.assign(press.session, press.conversation, press.agent, colleague)

    def original(self, ack: Ack, body: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            latest = letters.received(press.session, press.conversation.id)[::-1][:MOST_ORIGINALS]
            shown = [block for letter in latest for block in blocks.sections(clipped(letter.text, SECTION))]
            note = blocks.context("The inbox has each mail whole, with its files.")
            forms.append(blocks.modal("original", "The original mail", "", "-", *shown, note))

    def history(self, ack: Ack, body: Body) -> None:
        """The store may be slow, so a worker adds the orders."""
        with self.buttons.opening(ack, body) as (press, forms):
            if not (identity := identities.known(press.conversation)):
                raise CandorError(past.UNPROVED)
            forms.append(_history(press.session, press.conversation.id, identity, ["Looking them up…"]))
        for form in forms:
            with self.buttons.db.write() as session:
                outbox.add(session, JobKind.HISTORY, press.conversation.id, view=form.get("id"))


def show_history(db: Database, client: WebClient, store: Store, job: Job) -> None:
    with db.read() as session:
        conversation = transcript.find(session, job.conversation_id or "")
    if not (identity := identities.known(conversation)) or not job.payload["view"]:
        return
    found, fault = past.orders_of(store, identity)
    orders = [_in_a_line(order) for order in found] or [fault]
    with db.read() as session:
        view = _history(session, conversation.id, identity, orders)
    with suppress(Refused), calling_slack():  # The agent may have closed the form.
        client.views_update(view_id=job.payload["view"], view=view)


def _in_a_line(order: StoreOrder) -> str:
    parcels = (f"Parcel: {order_text.parcel_in_words(parcel)}" for parcel in order.parcels)
    return ". ".join([f"{order_text.heading(order)}: {', '.join(order_text.items(order))}", *parcels])


def _history(session: Session, conversation_id: str, identity: Identity, orders: list[str]) -> Block:
    earlier = summaries.found(session, past.conversations_of(session, identity, but=conversation_id))
    shown = [blocks.header("Latest orders"), *blocks.sections("\n".join(clipped(each, 400) for each in orders))]
    shown += [blocks.header("Earlier conversations"), *(earlier or blocks.sections("None."))]
    return blocks.modal("history", "History", "", "-", blocks.context(str(identity)), *shown)
