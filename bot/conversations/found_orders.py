"""The order that was last found in a conversation. It is kept, so that an agent's forms need no call to the store."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from actions import rules
from actions.identity import Identity
from actions.stores import StoreOrder
from models.approvals import Kind
from models.conversations import Conversation


@dataclass(frozen=True)
class FoundOrder:
    order: StoreOrder
    identity: Identity | None
    """How the shopper has shown that it is theirs. Without that, no request can be raised."""
    key: str
    """Of the request that its form will raise, so that sending the form twice raises one."""

    @property
    def kinds(self) -> list[Kind]:
        """Those that an agent can raise. They edit an order in the store itself."""
        allowed = [kind for kind, states in rules.ALLOWED_WHILE.items() if self.order.progress in states]
        return [kind for kind in allowed if self.identity and kind is not Kind.EDIT]


_STORED = TypeAdapter(FoundOrder)


def last(conversation: Conversation) -> FoundOrder | None:
    return _STORED.validate_python(conversation.looked_up) if conversation.looked_up else None


def keep(conversation: Conversation, found: FoundOrder) -> None:
    conversation.looked_up = _STORED.dump_python(found, mode="json")
