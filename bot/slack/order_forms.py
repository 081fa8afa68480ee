"""The forms in which an agent looks up an order, and raises or amends a request."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from slack_bolt import Ack
from slack_sdk import WebClient

from actions.money import Money
from actions.stores import Address, Store
from bot.approvals import agent_requests, order_text
from bot.approvals.agent_requests import RequestForm
from bot.conversations import transcript
from bot.conversations.found_orders import FoundOrder
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.jobs import outbox
from bot.locales.requests import NOUNS
from bot.reports.conversations import likely_order
from bot.slack import blocks
from bot.slack.blocks import SECTION, Block, clipped
from bot.slack.buttons import Body, Buttons, Press
from bot.slack.posting import Refused, calling_slack
from models.approvals import Approval, Kind
from models.handoffs import Job, JobKind

TITLE = "The shopper's order"
MOST_LINES = 80
"""A form holds 100 blocks."""
HEAD_START = timedelta(seconds=1)
"""For the form that says to wait, which would otherwise replace the order if it reached Slack second."""


@dataclass(frozen=True)
class OrderForms:
    buttons: Buttons

    def ask(self, ack: Ack, body: Body, action: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            amended = _amended(press)
            number = amended.order_name if amended else likely_order(press.session, press.conversation)
            forms.append(_asking(f"{press.conversation.id} {press.number} {press.version}", number or ""))

    def look_up(self, ack: Ack, body: Body, view: Body) -> None:
        """A store may take longer than Slack's three seconds, so a worker asks it."""
        with self.buttons.pressed(ack, body) as press:
            number = transcript.checked(blocks.filled_in(view)["number"], 100)
            payload = {"view": view["id"], "number": number, "amends": [press.number, press.version]}
            outbox.add(press.session, JobKind.LOOK_UP, press.conversation.id, wait=HEAD_START, **payload)
            waiting = blocks.modal("looking", TITLE, "", "-", *blocks.sections(f"Looking up {number}…"))
            press.response.update(response_action="update", view=waiting)

    def submit(self, ack: Ack, body: Body, view: Body) -> None:
        typed = blocks.filled_in(view)
        with self.buttons.pressed(ack, body) as press:
            form = RequestForm(
                key=view["private_metadata"].split()[3],
                kind=typed["kind"],
                quantities={name.removeprefix("line "): count for name, count in typed.items()},
                reason=typed["reason"],
                amount=typed.get("amount", ""),
                explanation=typed.get("explanation", ""),
                address=Address(*(typed.get(part, "") for part in order_text.ADDRESS)),
            )
            agent_requests.submit(press.session, press.conversation, press.agent, form, _amended(press))


def show_order(db: Database, client: WebClient, store: Store, job: Job) -> None:
    conversation_id, payload = job.conversation_id or "", job.payload
    number, version = payload["amends"]
    about = f"{conversation_id} {number} {version}"
    try:
        found = agent_requests.look_up(db, store, conversation_id, payload["number"])
        with db.read() as session:
            conversation = transcript.find(session, conversation_id)
            amended = agent_requests.amendable(session, conversation, number, version) if number else None
        view = _order(about, found, agent_requests.form_for(conversation, found, amended))
    except CandorError as refusal:
        view = _asking(about, payload["number"], str(refusal))
    with suppress(Refused), calling_slack():  # The agent may have closed the form.
        client.views_update(view_id=payload["view"], view=view)


def _amended(press: Press) -> Approval | None:
    if not press.number:
        return None
    return agent_requests.amendable(press.session, press.conversation, press.number, press.version)


def _asking(about: str, number: str, refusal: str = "") -> Block:
    field = blocks.text_input("number", "Order number", number, multiline=False)
    return blocks.modal("look_up_order", TITLE, "Look up", about, *blocks.sections(refusal), field)


def _order(about: str, found: FoundOrder, form: RequestForm) -> Block:
    facts = "\n".join(f"{name}: {value}" for name, value in order_text.facts(found).items())
    shown = [blocks.header(f"Order {found.order.name}"), *blocks.sections(clipped(facts, SECTION))]
    if not found.kinds:
        return blocks.modal("order", TITLE, "", about, *shown, *blocks.sections(order_text.why_no_request(found)))
    return blocks.modal(
        "raise_request", TITLE, "Send for approval", f"{about} {form.key}", *shown, *_fields(found, form)
    )


def _fields(found: FoundOrder, form: RequestForm) -> list[Block]:
    def short(name: str, label: str, value: str) -> Block:
        return blocks.text_input(name, clipped(label, 200), value, multiline=False, optional=True)

    order = found.order
    fields = [blocks.select("kind", "Request", {kind: NOUNS[kind].capitalize() for kind in found.kinds}, form.kind)]
    for line in [line for line in order.lines if line.quantity][:MOST_LINES]:
        label = f"How many of {line.name}? Up to {line.quantity}, at {Money(line.price, order.currency)} each"
        fields.append(short(f"line {line.id}", label, form.quantities.get(line.id, "")))
    fields.append(blocks.text_input("reason", "The reason, for the approver", form.reason))
    if Kind.REFUND in found.kinds:
        fields.append(short("amount", "A refund's amount, if not the items' price", form.amount))
        fields.append(short("explanation", "Why, if it is less. The shopper will read this", form.explanation))
    if Kind.ADDRESS in found.kinds:
        for part, label in order_text.ADDRESS.items():
            fields.append(short(part, f"For an address change: {label.lower()}", getattr(form.address, part)))
    return fields
