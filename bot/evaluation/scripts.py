"""Whole scripted conversations, put through the pipeline and marked against what the shop expects."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from actions.stores import order_number
from bot.conversations.masking import mask
from bot.conversations.reasons import Reason
from bot.core.text import fold
from bot.evaluation.trials import holds
from bot.turn.offline import OfflineChat
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from models.approvals import Approval, Kind
from models.conversations import Decision


class Strict(BaseModel):
    """A misspelt field would be a check that never runs."""

    model_config = ConfigDict(extra="forbid")


class ScriptedTurn(Strict):
    message: str = ""
    file: bool = False
    decision: Decision | None = None
    evidence: list[str] = []
    """The reply holds one of these."""
    never: list[str] = []


class Filing(Strict):
    kind: Kind
    order: str | None = None
    items: dict[str, int] | None = None
    """Each line's quantity, by a word of its name."""


class Script(Strict):
    id: str | int | None = None
    product: str | None = None
    signed_in: str | None = None
    """The email that the shopper has proved."""
    turns: list[ScriptedTurn] = Field(min_length=1)
    filed: Filing | None = None
    """The one request that stands at the end. With none, there must be none."""


@dataclass(frozen=True)
class PlayedScript:
    script: Script
    replies: list[Reply]
    faults: list[str]

    @property
    def has_crashed(self) -> bool:
        return any(reply.reason in (Reason.MODEL_FAILED, Reason.TURN_FAILED) for reply in self.replies)


def play(script: Script, shop: Shop) -> PlayedScript:
    chat = OfflineChat(shop, signed_in=script.signed_in)
    replies = [chat.say(mask(turn.message), script.product, has_file=turn.file) for turn in script.turns]
    faults = [
        f"turn {number}: {fault}"
        for number, (turn, reply) in enumerate(zip(script.turns, replies, strict=True), 1)
        for fault in _faults(turn, reply)
    ]
    filed = [proposal.approval for proposal in chat.standing]
    if len(filed) != bool(script.filed) or (script.filed and not _is_as_expected(filed[0], script.filed)):
        faults.append(f"it filed {' and '.join(map(_in_words, filed)) or 'nothing'}")
    return PlayedScript(script, replies, faults)


def _faults(turn: ScriptedTurn, reply: Reply) -> Iterator[str]:
    if reply.reason in (Reason.MODEL_FAILED, Reason.TURN_FAILED):
        yield "the model or the turn failed"
    if turn.decision not in (None, reply.decision):
        yield f"the decision was {reply.decision}, not {turn.decision}"
    if turn.evidence and not holds(reply.text, turn.evidence):
        yield f"“{reply.text}” holds none of {turn.evidence}"
    if holds(reply.text, turn.never):
        yield f"“{reply.text}” holds one of {turn.never}"


def _is_as_expected(approval: Approval, expected: Filing) -> bool:
    if approval.kind is not expected.kind:
        return False
    if expected.order and order_number(expected.order) != order_number(approval.order_name or ""):
        return False
    if expected.items is None:
        return True
    quantities = {
        word: sum(item["quantity"] for item in approval.items if fold(word) in fold(item["name"]))
        for word in expected.items
    }
    return quantities == expected.items and len(approval.items) == len(expected.items)


def _in_words(approval: Approval) -> str:
    items = ", ".join(f"{item['quantity']} \u00d7 {item['name']}" for item in approval.items)
    return f"{approval.kind} for {approval.order_name}" + (f" ({items})" if items else "")
