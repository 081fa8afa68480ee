"""The lists of open conversations. The inbox and /candor show the same ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.reports.conversations import Summary
from models.conversations import State
from models.handoffs import Parking
from models.people import Agent


@dataclass(frozen=True)
class View:
    label: str
    holds: Callable[[Summary, Agent], bool]


def _parking(row: Summary) -> Parking | None:
    return row.handoff.parking if row.handoff else None


def _owner(row: Summary) -> int | None:
    """Who has it or, until someone does, who its tag says should."""
    assignee = row.handoff.assignee if row.handoff else None
    return row.conversation.agent_id or (assignee.id if assignee and not assignee.is_removed else None)


VIEWS = {
    "open": View("Open", lambda row, agent: not _parking(row)),
    "mine": View("Mine", lambda row, agent: not _parking(row) and _owner(row) == agent.id),
    "unassigned": View("Unassigned", lambda row, agent: not _parking(row) and not _owner(row)),
    "overdue": View("Overdue", lambda row, agent: row.is_overdue),
    "waiting": View("Waiting for the shopper", lambda row, agent: _parking(row) is Parking.SHOPPER),
    "snoozed": View("Snoozed", lambda row, agent: _parking(row) is Parking.SNOOZED),
}


@dataclass(frozen=True)
class Lists:
    """Of every conversation that is with the team, in the queue's order."""

    rows: Sequence[Summary]
    agent: Agent

    def view(self, name: str) -> list[Summary]:
        return sorted((row for row in self.rows if VIEWS[name].holds(row, self.agent)), key=self._turn)

    def tagged(self, tag: str) -> list[Summary]:
        return sorted((row for row in self.rows if tag in row.tags), key=self._turn)

    @property
    def counts(self) -> dict[str, int]:
        return {name: sum(view.holds(row, self.agent) for row in self.rows) for name, view in VIEWS.items()}

    @property
    def tags(self) -> Counter[str]:
        return Counter(tag for row in self.rows for tag in row.tags)

    @property
    def queued(self) -> int:
        return sum(row.conversation.state is State.WAITING and not _parking(row) for row in self.rows)

    def _turn(self, row: Summary) -> tuple[bool, bool, bool]:
        """First what this agent owes, then the queue, and then what needs nothing of them."""
        conversation = row.conversation
        needs_its_agent = bool(conversation.owed_since or (row.handoff and row.handoff.is_back))
        is_owed_by_them = conversation.agent_id == self.agent.id and needs_its_agent
        return bool(_parking(row)), not is_owed_by_them, conversation.state is not State.WAITING
