from collections.abc import Mapping
from enum import StrEnum

from bot.core import intents


class Reason(StrEnum):
    """Why a turn was decided as it was."""

    CONFIDENT = "confident"
    UNSURE = "unsure"
    LOW_CONFIDENCE = "low_confidence"
    NO_ANSWER = "no_answer"
    UNSUPPORTED = "unsupported"
    PROMISE = "promise"
    OTHER_LANGUAGE = "other_language"
    FIXED_REPLY = "fixed_reply"
    RECOMMENDED = "recommended"
    FRAGMENT = "fragment"
    CONFLICT = "conflict"
    HIGH_RISK = "high_risk"
    MODEL_FAILED = "model_failed"
    TURN_FAILED = "turn_failed"
    SMALL_TALK = "small_talk"
    OFF_TOPIC = "off_topic"
    WHICH_PRODUCT = "which_product"
    STILL_UNCLEAR = "still_unclear"
    ORDER_DETAILS = "order_details"
    ORDER_FOUND = "order_found"
    ORDER_NOT_FOUND = "order_not_found"
    UNVERIFIED = "unverified"
    STORE_DOWN = "store_down"
    REQUEST_DETAILS = "request_details"
    REQUEST_FILED = "request_filed"
    REQUEST_UNFINISHED = "request_unfinished"
    REQUEST_OPEN = "request_open"
    REQUEST_WITHDRAWN = "request_withdrawn"
    NOT_POSSIBLE = "not_possible"
    PARCEL_LATE = "parcel_late"
    PARCEL_MISSING = "parcel_missing"
    CUSTOM_ACTION = "custom_action"
    ACTION_FAILED = "action_failed"
    PAUSED = "paused"
    SHADOW = "shadow"
    THANKED = "thanked"
    ATTACHMENT = "attachment"
    RETURNED = "returned"
    DRAFTED = "drafted"
    UNREADABLE = "unreadable"
    RECALLED = "recalled"
    NO_HELP = "no_help"
    REPEATED = "repeated"
    WITHHELD = "withheld"
    BY_THE_TEAM = "by_the_team"
    CASE = "case"
    CASE_UNFINISHED = "case_unfinished"
    STOCK_ALERT = "stock_alert"
    NO_ALERT = "no_alert"


WORDS = {
    Reason.CONFIDENT: "Sure enough to answer",
    Reason.UNSURE: "Only partly sure",
    Reason.LOW_CONFIDENCE: "Not sure enough of its answer",
    Reason.NO_ANSWER: "The shop's pages don't say",
    Reason.UNSUPPORTED: "The draft went beyond its sources",
    Reason.PROMISE: "The draft promised something",
    Reason.OTHER_LANGUAGE: "Written in another language",
    Reason.FIXED_REPLY: "The shop's fixed reply",
    Reason.RECOMMENDED: "Suggested products",
    Reason.FRAGMENT: "Too little to go on",
    Reason.CONFLICT: "Two sources disagree",
    Reason.HIGH_RISK: "Only a person may decide this",
    Reason.MODEL_FAILED: "The model failed",
    Reason.TURN_FAILED: "The bot hit an error",
    Reason.SMALL_TALK: "Small talk",
    Reason.OFF_TOPIC: "Nothing to do with the shop",
    Reason.WHICH_PRODUCT: "Unclear which product was meant",
    Reason.STILL_UNCLEAR: "Still unclear after asking back",
    Reason.ORDER_DETAILS: "Needed the order number and email",
    Reason.ORDER_FOUND: "Order number and email matched",
    Reason.ORDER_NOT_FOUND: "Order number and email didn't match",
    Reason.UNVERIFIED: "The shopper could not prove who they are",
    Reason.STORE_DOWN: "The store did not answer",
    Reason.REQUEST_DETAILS: "Collecting a request's details",
    Reason.REQUEST_FILED: "A request needs approval",
    Reason.REQUEST_UNFINISHED: "A request's details could not be collected",
    Reason.CUSTOM_ACTION: "One of the shop's own actions",
    Reason.ACTION_FAILED: "One of the shop's own actions failed",
    Reason.REQUEST_OPEN: "Asked again about an open request",
    Reason.REQUEST_WITHDRAWN: "The shopper took a request back",
    Reason.NOT_POSSIBLE: "The order's state rules the request out",
    Reason.PARCEL_LATE: "An order is late",
    Reason.PARCEL_MISSING: "Marked as delivered, but not received",
    Reason.PAUSED: "The bot is paused",
    Reason.SHADOW: "Shadow mode",
    Reason.THANKED: "The shopper said thanks",
    Reason.ATTACHMENT: "The shopper sent a file",
    Reason.DRAFTED: "A mail, with its draft",
    Reason.UNREADABLE: "A mail that the bot could not read",
    Reason.RECALLED: "Its answer has been marked wrong",
    Reason.NO_HELP: "The shopper said that an answer was no help",
    Reason.REPEATED: "Asked the same thing three times",
    Reason.WITHHELD: "A manager has left this question to the team",
    Reason.BY_THE_TEAM: "The team wrote first",
    Reason.CASE: "One of the shop's own cases",
    Reason.CASE_UNFINISHED: "The shopper left a case unfinished",
    Reason.STOCK_ALERT: "Asked to hear when a product is back",
    Reason.NO_ALERT: "Wants to hear when a product is back",
    Reason.RETURNED: "The shopper came back to an agent's reply",
}
UNANSWERED = (Reason.NO_ANSWER, Reason.LOW_CONFIDENCE, Reason.UNSUPPORTED, Reason.CONFLICT, Reason.UNSURE)
"""A saved answer would mend these."""
HELD_BACK = (Reason.SHADOW, Reason.PAUSED, Reason.DRAFTED)
"""The draft might have been sent, but for a setting."""
BY_INTENT = (Reason.HIGH_RISK, Reason.CASE, Reason.CASE_UNFINISHED)
"""The team knows these by their intent's name."""
GRAVITY = {"human": 1, "anger": 1, "cancel": 3, "address_change": 3, "safety_health": 4}
MONEY = 2
"""The gravity of every other high-risk intent. A handoff for any other reason has none."""


def in_words(reason: str, intent: str | None = None, own_labels: Mapping[str, str] | None = None) -> str:
    return intents.label(intent, own_labels) if reason in BY_INTENT and intent else WORDS[Reason(reason)]


def gravity(reason: Reason, intent: str | None) -> int:
    if reason is Reason.REQUEST_WITHDRAWN:
        return GRAVITY["cancel"]
    if reason in (Reason.PARCEL_LATE, Reason.PARCEL_MISSING):
        return MONEY
    return GRAVITY.get(intent or "", MONEY) if reason in (*BY_INTENT, Reason.REQUEST_FILED) else 0
