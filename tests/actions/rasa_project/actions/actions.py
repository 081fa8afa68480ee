import os
from datetime import datetime
from pathlib import Path

from rasa_sdk import Action, FormValidationAction
from rasa_sdk.events import AllSlotsReset, ConversationPaused, FollowupAction, ReminderScheduled, SlotSet


class Named(Action):
    def name(self):
        return f"action_{type(self).__name__.lower()}"


class Points(Named):
    def run(self, dispatcher, tracker, domain):
        visits = tracker.get_slot("visits") + 1
        dispatcher.utter_message(text=f"{tracker.sender_id} asked: {tracker.latest_message['text']}")
        dispatcher.utter_message(response="utter_points", points=120, visit=visits)
        return [SlotSet("visits", visits)]


class Spend(Named):
    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text=f"You can spend {next(tracker.get_latest_entity_values('points'))}.")
        return [FollowupAction("action_voucher")]


class Voucher(Named):
    def run(self, dispatcher, tracker, domain):
        with Path(os.environ["LEDGER"]).open("a") as ledger:
            print("voucher", tracker.sender_id, tracker.get_slot("points"), file=ledger)
        dispatcher.utter_message(text="Here is your voucher.", buttons=[{"title": "My points", "payload": "/points"}])
        return [SlotSet("visits", 100), FollowupAction("utter_enjoy")]


class Reserve(Named):
    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text=f"Reserved {tracker.get_slot('size')} at {tracker.get_slot('branch')}.")
        return [AllSlotsReset()]


class Odd(Named):
    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text="So far, so good.")
        match tracker.get_slot("oddity"):
            case "reminder":
                return [ReminderScheduled("later", datetime.fromisoformat("2030-01-01"))]
            case "carousel":
                dispatcher.utter_message(elements=[{"title": "A card"}])
            case "response":
                dispatcher.utter_message(response="utter_nothing")
            case "loop":
                return [FollowupAction(self.name())]
            case "pause":
                return [ConversationPaused()]
            case "crash":
                raise KeyError("a secret")
        return []


class ValidateFittingForm(FormValidationAction):
    def name(self):
        return "validate_fitting_form"

    def validate_size(self, value, dispatcher, tracker, domain):
        from actions.rules import SIZES

        if value.upper() in SIZES:
            return {"size": value.upper()}
        dispatcher.utter_message(text="We don't have that size.")
        return {"size": None}

    def validate_branch(self, value, dispatcher, tracker, domain):
        return {"branch": value}
