"""From the model's prediction for one matter to its commands."""

from typing import cast

from bot.core import intents
from bot.core.intents import GRAVE
from bot.runtime.message_model import GROUPS, Prediction
from bot.understanding.commands import (
    INTENT_OF,
    LONGEST_DETAIL,
    Chat,
    Command,
    Confirm,
    Details,
    Edit,
    Item,
    LeaveEmail,
    Obstacle,
    Question,
    Reject,
    RequestKind,
    SetDetails,
    SmallTalk,
    StartRequest,
    Topic,
    TrackOrder,
    WantPerson,
    Withdraw,
)
from bot.understanding.exact import CODE
from bot.understanding.local.details import count_in, details_in, with_address
from bot.understanding.situation import Situation, Slot
from models.approvals import Kind

RISKY = [*GROUPS["request"], *GROUPS["person"], "lost"]
TOPICS = [*GROUPS["question"], "off_topic"]
TRACKING = ["status", "awaited"]
OTHERS = [label for label in (*GROUPS["reply"], *GROUPS["chat"]) if label != "off_topic"]
RISKY_FROM = 0.3
"""A miss costs more than a false alarm, so this is under a half."""
QUESTION_FROM = 0.3
"""With nothing pending. Taken for small talk, a question would be dropped in silence."""
REASON_FROM = 0.15
"""A reason can be about anything, so a statement that follows "What's the reason?" needs little to be one."""
SURE = 0.85

KINDS: dict[str, RequestKind] = {
    "refund": Kind.REFUND,
    "return": Kind.RETURN,
    "exchange": Kind.EXCHANGE,
    "change": Kind.EDIT,
    "cancel": Kind.CANCEL,
    "address": Kind.ADDRESS,
}
GAPS = {"lacks": Obstacle.LACKS, "refuse": Obstacle.REFUSES, "resend": Obstacle.WANTS_CODE}
TO_PROCEED_WITH = {Topic.RETURNS: "return_exchange", Topic.CHANGES: "cancel", Topic.PAYMENT: "discount_exception"}
MAY_BE_A_REASON = {"inform", "refuse", "lacks", "no", "awaited", "lost", *GROUPS["person"]} - {"human"}


def label_of(prediction: Prediction, situation: Situation) -> tuple[str, float]:
    """The kind of command is chosen first, since labels that lead to the same one share its probability."""
    groups = [RISKY, TOPICS, TRACKING, *([label] for label in OTHERS)]
    group = max(groups, key=prediction.chance)
    if not situation.awaited and group not in (RISKY, TRACKING) and prediction.chance(TOPICS) >= QUESTION_FROM:
        group = TOPICS
    if prediction.chance(RISKY) >= RISKY_FROM and (
        group in (TOPICS, TRACKING) or situation.awaited in (None, Slot.ORDER)
    ):
        group = RISKY
    return prediction.likeliest(group), prediction.chance(group)


def commands_for(text: str, prediction: Prediction, situation: Situation) -> list[Command]:
    label, chance = label_of(prediction, situation)
    may_be_the_reason = situation.awaited is Slot.REASON and "?" not in text and label not in GRAVE
    if may_be_the_reason and prediction.labels["inform"] >= REASON_FROM:
        label = "inform"
    details = details_in(text, prediction.words, situation)
    if situation.request is Kind.ADDRESS or label == "address":
        details = with_address(details, text, situation)
    found = _as_an_answer(label, chance, details, text, situation) or _by_itself(label, details, situation)
    confidence = prediction.chance([each for each in prediction.labels if _intent(each) == _intent(label)])
    return [command.model_copy(update={"words": text, "confidence": confidence}) for command in found]


def _intent(label: str) -> str:
    if label in TOPICS:
        return Topic(label).intent
    return INTENT_OF[KINDS[label]] if label in KINDS else intents.ORDER_STATUS if label in TRACKING else label


def _as_an_answer(label: str, chance: float, details: Details, text: str, situation: Situation) -> list[Command]:
    """Where the bot has asked for something, and the message gives it."""
    whole = text.strip()[:LONGEST_DETAIL]
    if situation.expects_code and (code := CODE.search(text)):
        return [SetDetails(code=code[1] + code[2])]
    if label in GROUPS["chat"] and situation.awaited in (Slot.REASON, Slot.WANTED, Slot.ITEMS) and chance < SURE / 2:
        label = "inform"
    edits = [item.edit for item in details.items if item.words or not details.reason]
    corrects = details.finds_an_order or bool({Edit.ADD, Edit.ONLY, Edit.KEEP} & {*edits})
    corrects = corrects or (Edit.EVERYTHING in edits and not details.reason)
    swaps = bool(details.wanted) and situation.request in (Kind.EXCHANGE, Kind.EDIT)
    match situation.awaited:
        case Slot.FORM if not _leaves_a_form(label, chance, text):
            return _by_itself(label, details, situation) if label in ("yes", "no") else [SetDetails(wanted=whole)]
        case Slot.REASON if label in MAY_BE_A_REASON and not (corrects or swaps):
            return (
                [WantPerson(intent=label), SetDetails(reason=whole)] if label in GRAVE else [SetDetails(reason=whole)]
            )
        case Slot.WANTED if label == "inform" and not (corrects or details.wanted or details.reason):
            return [SetDetails(wanted=whole)]
        case Slot.ITEMS if label == "inform" and not (details.finds_an_order or details.describes_a_request):
            return [SetDetails(items=(Item(words=whole),))]
        case Slot.QUANTITY if label == "inform" and all(item.edit is Edit.EVERYTHING for item in details.items):
            count = None if details.email or len(details.order_number) > 2 else count_in(text)
            return [SetDetails(items=(Item(count=count),))] if count else []
    gives_details = details.finds_an_order or details.describes_a_request
    is_only_a_frame = label in ("yes", "no", "proceed", *GROUPS["chat"]) or (details.address and label in TOPICS)
    return [SetDetails(**dict(details))] if situation.awaited and gives_details and is_only_a_frame else []


def _leaves_a_form(label: str, chance: float, text: str) -> bool:
    """A form's slot takes any words, so only what is plainly something else is not its answer."""
    is_a_question = label in TOPICS and "?" in text
    return is_a_question or (chance >= SURE and label in (*KINDS, *GRAVE, "human", "drop", "thanks", "goodbye", "wait"))


def _by_itself(label: str, details: Details, situation: Situation) -> list[Command]:
    number, email = details.order_number, details.email
    match label:
        case _ if label in TOPICS:
            return [Question(topic=Topic(label))]
        case "change" if not situation.identity and not details.items:
            return [WantPerson(intent="cancel")]
        case _ if label in KINDS:
            return [StartRequest(**dict(details), kind=KINDS[label])]
        case "status" | "awaited":
            return [TrackOrder(order_number=number, email=email, is_awaited=label == "awaited")]
        case "lost":
            return [WantPerson(intent=intents.DAMAGED_OR_MISSING), TrackOrder(order_number=number, email=email)]
        case "follow_up":
            return [WantPerson(intent=INTENT_OF.get(situation.filed[-1], "refund") if situation.filed else "refund")]
        case _ if label in GROUPS["person"]:
            return [WantPerson(intent=label)]
        case "inform" if situation.is_waiting and not situation.awaited and email and details == Details(email=email):
            return [LeaveEmail(email=email)]
        case "email" if details.email:
            return [LeaveEmail(email=details.email)]
        case "inform" | "email" | "lacks" | "refuse" | "resend":
            return [SetDetails(**dict(details), gap=GAPS.get(label))]
        case "proceed" if situation.withdrawn in INTENT_OF and not situation.awaited:
            return [StartRequest(kind=cast(RequestKind, situation.withdrawn))]
        case "yes" if situation.topic is Topic.PAYMENT:
            return [Confirm()]
        case "yes" | "proceed" if situation.topic in TO_PROCEED_WITH and not situation.awaited:
            return [WantPerson(intent=TO_PROCEED_WITH[situation.topic])]
        case "yes" | "proceed":
            return [Confirm()]
        case "no":
            return [Reject()]
        case "drop":
            return [Withdraw(order_number=details.order_number)]
    return [Chat(kind=cast(SmallTalk, label))]
