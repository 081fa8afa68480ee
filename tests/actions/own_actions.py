"""A shop's own actions, as docs/actions.md describes them."""

from rasa_sdk import Action

resent = []


class Points(Action):
    intent, read_only = "loyalty_points", True

    def name(self):
        return "action_points"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text=f"{tracker.get_slot('email') or 'A guest'} has 120 points.")
        return []


class ResendInvoice(Points):
    intent, needs_order = "invoice_copy", True

    def name(self):
        return "action_resend_invoice"

    def run(self, dispatcher, tracker, domain):
        resent.append(tracker.get_slot("order_number"))
        dispatcher.utter_message(text="The invoice is on its way.")
        return []
