"""Which code answers each thing that Slack sends."""

import logging
import re

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from bot.core.database import Database
from bot.core.settings import Settings
from bot.desk.moves import MOVES
from bot.slack import draws
from bot.slack.admission import Door
from bot.slack.buttons import Buttons
from bot.slack.client import client
from bot.slack.desk_forms import DeskForms
from bot.slack.mail_form import MailForm
from bot.slack.order_forms import OrderForms
from bot.slack.request_buttons import Approving
from bot.slack.slash_command import Commands
from bot.slack.thread_replies import Ear
from bot.slack.triage_forms import TriageForms


def bolt_app(db: Database, settings: Settings) -> App:
    slack = client(settings, timeout=1)  # Slack waits three seconds for an acknowledgement.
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
    mail_form = MailForm(db, slack, settings.can_mail)
    buttons, commands = Buttons(db, slack), Commands(db, slack, settings.slack_channel or "", mail_form)
    app.use(Door(db, slack, commands.channel).guard)
    app.event("message")(Ear(db, slack).hear)
    app.action(re.compile(f"^({'|'.join(MOVES)})$"))(buttons.move)
    app.action("send_draft")(buttons.send_draft)
    app.action("wrong_draft")(buttons.wrong_draft)
    app.action("edit_draft")(buttons.edit_draft)
    app.view("edited_draft")(buttons.edited_draft)
    app.action("save_answer")(buttons.save_answer)
    app.view("saved_answer")(buttons.saved_answer)
    approving = Approving(buttons)
    app.action(re.compile("^(approve|retry|mark_done|refund_rest|refund_return|close_withdrawn|stop_rule)$"))(
        approving.press
    )
    app.action(re.compile("^(change_amount|approve_with_label|deny)$"))(approving.ask)
    app.view(re.compile("^(approve_with_label|deny)$"))(approving.submit)
    app.view("change_amount")(approving.ask_to_confirm)
    app.view("amount_confirmed")(approving.confirmed)
    orders = OrderForms(buttons)
    app.action(re.compile("^(look_up_order|amend_request)$"))(orders.ask)
    app.view("look_up_order")(orders.look_up)
    app.view("raise_request")(orders.submit)
    forms = DeskForms(buttons)
    app.action("saved_reply")(forms.choose_a_reply)
    app.view("reply_chosen")(forms.edit_the_reply)
    app.view("reply_edited")(forms.send_the_reply)
    app.action("assign")(forms.choose_a_colleague)
    app.view("assigned")(forms.assign)
    app.action("original")(forms.original)
    app.action("history")(forms.history)
    triage = TriageForms(buttons)
    app.action("snooze")(triage.choose_a_time)
    app.view("snoozed")(triage.snooze)
    app.action("tag")(triage.edit_the_tags)
    app.view("tagged")(triage.tag)
    app.action("merge")(triage.choose_the_other)
    app.view("merged")(triage.merge)
    app.view("first_mail")(mail_form.send)
    app.action(re.compile(f"^({'|'.join(draws.ACTIONS)})$"))(draws.Labelling(buttons, settings.public_url or "").press)
    app.command(re.compile(".*"))(commands.slash)  # A workspace may have renamed it.
    app.action(re.compile("^(take_next|pause|resume)$"))(commands.press)
    app.action("open")(_only_a_link)
    return app


def _only_a_link(ack: Ack) -> None:
    ack()


def _quiet_logger() -> logging.Logger:
    # Below this level Bolt logs whole payloads, shoppers' words and all.
    logger = logging.getLogger("slack_bolt.candor")
    logger.setLevel(logging.ERROR)
    return logger
