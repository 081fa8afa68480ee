"""A whole conversation with the real pipeline, which is never stored, mails nothing and pages nobody."""

import secrets
from dataclasses import dataclass, replace

from actions.identity import Identity, Proof
from actions.rasa.tracker import ActionMemory
from bot.approvals import lifecycle, rule_checks
from bot.knowledge.questions import Said
from bot.turn.effects import LeftTheQueue, Proposal, Proved, Reinstated, Remembered, Withdrawn
from bot.turn.inquiry import Filed, Inquiry
from bot.turn.memory import LastQuestion, Memory
from bot.turn.pipeline import read, respond
from bot.turn.reply import Reply
from bot.turn.shop import Shop
from bot.understanding.commands import Command, Question, RunAction
from models.approvals import Kind, Stage
from models.conversations import Decision

REMEMBERED = 12
"""How many earlier messages a turn is given."""


@dataclass(frozen=True)
class FiledRequest:
    kind: Kind
    order: str
    items: tuple[str, ...]
    """A SKU for each unit."""
    new_items: tuple[str, ...]
    postcode: str


class OfflineChat:
    def __init__(self, shop: Shop, identity: Identity | None = None, *, signed_in: str | None = None) -> None:
        """`signed_in` is an email that counts as proved by a code."""
        self.shop, self.identity = shop, Identity(signed_in, Proof.CODE) if signed_in else identity
        self.memory, self.is_waiting = Memory(), False
        self.id, self.action_memory = secrets.token_hex(12), ActionMemory()
        self.history: tuple[Said, ...] = ()
        self._proposals: dict[int, Proposal] = {}

    @property
    def standing(self) -> list[Proposal]:
        """The requests that were confirmed, and have been neither replaced nor taken back."""
        return [each for each in self._proposals.values() if not each.approval.is_withdrawn]

    @property
    def filed(self) -> list[FiledRequest]:
        return list(map(_as_filed, self.standing))

    def say(self, text: str, on: str | None = None, *, has_file: bool = False) -> Reply:
        """`on` is the handle of the product page that the shopper is on."""
        return self._turn(replace(self.inquiry(text, on), has_file=has_file))

    def run(self, *commands: Command) -> Reply:
        """As if a button had carried these, so that no model reads anything."""
        text = " ".join(command.words for command in commands if command.words) or "…"
        return self._turn(replace(self.inquiry(text), pressed=commands))

    def inquiry(self, text: str, on: str | None = None) -> Inquiry:
        filed = tuple(Filed.of(each.approval) for each in self._proposals.values())
        known = Inquiry(text, on, self.history[-REMEMBERED:], self.memory, self.is_waiting, filed=filed)
        return replace(known, identity=self.identity, conversation=self.id, action_memory=self.action_memory)

    def _turn(self, inquiry: Inquiry) -> Reply:
        reply = respond(inquiry, self.shop)
        self.history += (Said(True, inquiry.message, inquiry.page), Said(False, reply.text, inquiry.page))
        self.memory = Memory.model_validate_json(reply.memory.model_dump_json())  # As the next live turn would load it.
        for effect in reply.effects:
            match effect:
                case Proved():
                    self.identity = effect.identity
                case Remembered():
                    self.action_memory = effect.memory
                case Withdrawn() | Reinstated():
                    self._proposals[effect.approval_id].approval.is_withdrawn = isinstance(effect, Withdrawn)
                case LeftTheQueue():
                    self.is_waiting = False
        self.is_waiting = self.is_waiting or reply.decision is Decision.ESCALATE
        if proposal := reply.proposal:
            proposal.approval.id, proposal.approval.stage = len(self.history), Stage.PENDING
            for number in proposal.replaces:
                earlier = self._proposals[number].approval
                earlier.items = lifecycle.left_of(earlier.kind, earlier.items, proposal.approval)
                if not earlier.items:
                    del self._proposals[number]
            self._proposals[proposal.approval.id] = proposal
        return reply


def resumed(message: str, page: str | None, history: tuple[Said, ...], shop: Shop) -> Inquiry:
    """An inquiry for a conversation that was never stored, with what its history would have left to remember."""
    chat = OfflineChat(shop)
    # A trusted model is shown the conversation itself, and reading it again would cost a call for each message.
    for said in [] if shop.is_trusted() else [each for each in history[-REMEMBERED:] if each.by_shopper]:
        commands = read(chat.inquiry(said.text, said.page), shop).commands
        if done := [each for each in commands if not isinstance(each, Question | RunAction)]:
            chat.run(*done)
        for question in (each for each in commands if isinstance(each, Question)):
            chat.memory = chat.memory.but(last_reply="answered", question=LastQuestion(digest="", topic=question.topic))
    memory = chat.memory
    if history and not history[-1].by_shopper:  # The bot names what it offers in full.
        listings, text = shop.knowledge.index().listings.values(), history[-1].text
        named = sorted((text.index(each.title), each.handle) for each in listings if each.title in text)
        memory = memory.but(offered=tuple(handle for _, handle in named))
    return Inquiry(message, page, history, memory, chat.is_waiting)


def _as_filed(proposal: Proposal) -> FiledRequest:
    approval = proposal.approval
    skus = {line.id: line.sku for line in proposal.order.lines} if proposal.order else {}
    items = tuple(skus[item["id"]] for item in approval.items for _ in range(item["quantity"]))
    new_items = tuple(new.sku for new in rule_checks.new_items(approval.items).values() for _ in range(new.quantity))
    postcode = (approval.address or {}).get("postcode", "")
    return FiledRequest(approval.kind, approval.order_name or "", items, new_items, postcode)
