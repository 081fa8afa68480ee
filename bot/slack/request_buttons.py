"""A request's buttons on its card."""

import json
from dataclasses import dataclass

from slack_bolt import Ack

from actions.money import Money
from bot.approvals import amounts, approver_actions, request_text
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.buttons import Body, Buttons, Press
from models.approvals import Approval

FORMS = {
    "deny": ("Deny", "Deny"),
    "change_amount": ("Change amount", "Next"),
    "approve_with_label": ("Approve with a label", "Approve"),
}
"""Each with its title, and its button's."""


@dataclass(frozen=True)
class Approving:
    buttons: Buttons

    def press(self, ack: Ack, body: Body, action: Body) -> None:
        with self.buttons.pressed(ack, body) as press:
            _decide(press, action["action_id"])

    def ask(self, ack: Ack, body: Body, action: Body) -> None:
        button = action["action_id"]
        with self.buttons.opening(ack, body) as (press, forms):
            approval = _find(press, button)
            title = blocks.sections(request_text.title(approval))
            forms.append(blocks.modal(button, *FORMS[button], action["value"], *title, *_fields(approval, button)))

    def submit(self, ack: Ack, body: Body, view: Body) -> None:
        with self.buttons.pressed(ack, body) as press:
            _decide(press, view["callback_id"], blocks.filled_in(view)["typed"])

    def ask_to_confirm(self, ack: Ack, body: Body, view: Body) -> None:
        form = blocks.filled_in(view)
        with self.buttons.pressed(ack, body) as press:
            question = approver_actions.confirmation(_find(press, "change_amount"), form["typed"], form["reason"])
            chosen = json.dumps([form["typed"].strip(), amounts.for_the_shopper(form["reason"])], ensure_ascii=False)
            about = f"{view['private_metadata']} {chosen}"
            confirming = blocks.modal("amount_confirmed", "Are you sure?", "Refund", about, *blocks.sections(question))
            press.response.update(response_action="push", view=confirming)

    def confirmed(self, ack: Ack, body: Body, view: Body) -> None:
        with self.buttons.pressed(ack, body) as press:
            typed, reason = json.loads(view["private_metadata"].split(maxsplit=3)[3])
            _decide(press, "change_amount", typed, reason)
            press.response.update(response_action="clear")


def _fields(approval: Approval, button: str) -> list[Block]:
    if button == "deny":
        return [blocks.text_input("typed", "The reason, which the shopper will read")]
    if button == "approve_with_label":
        return [blocks.text_input("typed", "The link to the label, which the shopper will get", multiline=False)]
    label = f"Amount in {approval.currency}, up to {Money(approval.refundable, approval.currency)}"
    return [
        blocks.text_input("typed", label, str(approval.amount), multiline=False),
        blocks.text_input("reason", "Why, if it is less. The shopper will read this", optional=True),
    ]


def _find(press: Press, button: str) -> Approval:
    return approver_actions.find(press.session, press.conversation, press.agent, button, press.number, press.version)


def _decide(press: Press, button: str, typed: str = "", reason: str = "") -> None:
    approval = _find(press, button)
    approver_actions.decide(press.session, press.conversation, press.agent, approval, button, typed, reason)
