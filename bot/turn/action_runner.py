"""Run Candor's built-in rasa-sdk actions, which need only their slots."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import Action


@dataclass(frozen=True)
class ActionResult:
    text: str
    slots: dict[str, Any]


class Actions:
    def __init__(self, actions: Iterable[Action]) -> None:
        self._executor = ActionExecutor()
        for action in actions:
            self._executor.register_action(action)

    def run(self, name: str, **slots: object) -> ActionResult:
        call = {"next_action": name, "tracker": {"sender_id": "candor", "slots": slots}, "domain": {}}
        result = asyncio.run(self._executor.run(call))
        assert result is not None
        return ActionResult(
            " ".join(filter(None, (response.get("text") for response in result.responses))),
            {event["name"]: event["value"] for event in result.events if event["event"] == "slot"},
        )
