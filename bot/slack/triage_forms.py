"""The forms for snoozing, tagging and merging."""

from dataclasses import dataclass

from slack_bolt import Ack

from bot.core.errors import CandorError
from bot.desk import merging, moves, parking, tags
from bot.reports import conversations
from bot.slack import blocks
from bot.slack.blocks import clipped
from bot.slack.buttons import Body, Buttons

LONGEST_OPTION = 75


@dataclass(frozen=True)
class TriageForms:
    buttons: Buttons

    def choose_a_time(self, ack: Ack, body: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            fields = (
                blocks.select("snooze", "How long", parking.SNOOZES, "hour"),
                blocks.moment("until", "Or until"),
                blocks.context("It comes back sooner if the shopper writes."),
            )
            forms.append(blocks.modal("snoozed", "Snooze", "Snooze", press.conversation.id, *fields))

    def snooze(self, ack: Ack, body: Body, view: Body) -> None:
        form = blocks.filled_in(view)
        with self.buttons.pressed(ack, body) as press:
            moves.snooze(press.session, press.conversation, press.agent, form["until"] or form["snooze"])

    def edit_the_tags(self, ack: Ack, body: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            shown = ", ".join(tags.of(press.session, press.conversation.id))
            field = blocks.text_input("tags", "With commas between them", shown, multiline=False, optional=True)
            forms.append(blocks.modal("tagged", "Tags", "Save", press.conversation.id, field))

    def tag(self, ack: Ack, body: Body, view: Body) -> None:
        shown = view["blocks"][0]["element"].get("initial_value", "")
        with self.buttons.pressed(ack, body) as press:
            before, after = set(tags.names_in(shown)), set(tags.names_in(blocks.filled_in(view)["tags"]))
            tags.change(press.session, press.conversation, after - before, before - after)

    def choose_the_other(self, ack: Ack, body: Body) -> None:
        with self.buttons.opening(ack, body) as (press, forms):
            others = conversations.summaries(press.session, merging.candidates(press.session, press.conversation))
            if not others:
                raise CandorError("No other open conversation is surely with this same shopper.")
            names = {row.conversation.id: clipped(row.title, LONGEST_OPTION) for row in others}
            field = blocks.select("other", "With", names, others[0].conversation.id)
            note = blocks.context("The team reads the two as one. The shopper sees nothing new.")
            forms.append(blocks.modal("merged", "Merge", "Merge", press.conversation.id, field, note))

    def merge(self, ack: Ack, body: Body, view: Body) -> None:
        with self.buttons.pressed(ack, body) as press:
            merging.merge(press.session, press.conversation, press.agent, blocks.filled_in(view)["other"])
