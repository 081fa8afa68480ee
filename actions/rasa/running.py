"""Run a shop's own action, and honour what it returns: messages, slots, follow-ups and forms."""

import asyncio
import logging
from copy import deepcopy
from dataclasses import dataclass, field

from pydantic_core import to_jsonable_python
from rasa_sdk.events import ActionExecuted, SlotSet
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.forms import REQUESTED_SLOT
from rasa_sdk.interfaces import ActionExecutionRejection

from actions.custom import Custom, OwnActions
from actions.rasa.payloads import Payload
from actions.rasa.server import ServerFailed, ServerUnreached
from actions.rasa.tracker import LISTEN, ActionMemory, Json, Scene
from bot.locales import chat

log = logging.getLogger(__name__)

MOST_ACTIONS = 10
"""In one run, as in Rasa."""
FOR_RASAS_POLICIES = ("action", "bot", "agent", "resume", "rewind", "undo", "loop_interrupted")
"""These events only steer Rasa's choice of the next action, which Candor makes itself."""
UNSUPPORTED_PARTS = ("elements", "custom")


@dataclass
class Run:
    """Only `call` runs an action that is not declared read-only, and only a worker with an approval calls it."""

    own: OwnActions
    scene: Scene
    before: ActionMemory
    said: list[str] = field(default_factory=list)
    buttons: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    is_paused: bool = False
    form: str | None = None
    waiting: Custom | None = None
    """The next action, if it needs an approval or an order first."""
    _slots: Json = field(init=False)
    _events: list[Json] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._slots = deepcopy(self.before.slots)

    @property
    def text(self) -> str:
        return "\n\n".join(self.said)

    @property
    def memory(self) -> ActionMemory:
        return ActionMemory(slots=self._slots, buttons=self.buttons)

    @property
    def requested(self) -> str | None:
        return self._slots.get(REQUESTED_SLOT)

    def filled_in(self, custom: Custom) -> Json:
        required = self.own.domain.required_by(custom.form) if custom.form else []
        return {name: self._slots[name] for name in required if self._slots.get(name) is not None}

    def perform(self, name: str | None) -> None:
        """An action, response or form, and whatever follows from it."""
        custom = self.own.by_name.get(name or "")
        if name in (None, LISTEN):
            return
        if name in self.own.domain.forms:
            self._begin_form(name)
        elif not custom and name in self.own.domain.responses:
            self._say({"response": name}, name)
        elif not custom:
            self._fail(f'There is no action, response or form "{name}"')
        elif not custom.read_only or (custom.needs_order and not self.scene.order_name):
            self.waiting = custom
        else:
            self.perform(self._try(custom))

    def press(self, payload: Payload) -> None:
        self._set(self.own.domain.set_by(payload))
        if custom := self.own.by_intent.get(payload.intent):
            self.perform(custom.form or custom.name)
        elif f"utter_{payload.intent}" in self.own.domain.responses:
            self.perform(f"utter_{payload.intent}")
        elif payload.intent == "deny":
            self.said.append(chat.NO_PROBLEM)
        else:
            self._fail(f'A button was pressed, and no action has its intent "{payload.intent}"')

    def answer(self, form: str, slot: str, payload: Payload, text: str) -> None:
        self.form = form
        self._fill(form, self.own.domain.answer_to(slot, payload, text))

    def call(self, custom: Custom) -> str | None:
        """The name of what should follow it. Raises whatever the action does."""
        executor, domain = ActionExecutor(), self.own.domain.model_dump(mode="json")
        executor.register_action(custom.action)
        result = asyncio.run(
            executor.run({"next_action": custom.name, "tracker": self._tracker(custom), "domain": domain})
        )
        assert result is not None
        self._events.append(ActionExecuted(custom.name))
        for message in result.responses:
            self._say(message, custom.name)
        following = [self._apply(event, custom.name) for event in result.events]
        return next(filter(None, reversed(following)), None)

    def _try(self, custom: Custom) -> str | None:
        if sum(event["event"] == "action" for event in self._events) >= MOST_ACTIONS:
            self._fail(f"{custom.name} is one of over {MOST_ACTIONS} actions in a row")
            return None
        try:
            return self.call(custom)
        except Exception as error:  # It is the shop's own code, and may raise anything.
            self._fail(failure_of(custom.name, error), error)
            return None

    def _tracker(self, custom: Custom) -> Json:
        events = [*self.scene.events(), *self._events]
        return {
            "sender_id": self.scene.sender_id,
            "slots": deepcopy(self._slots_for(custom)),
            "latest_message": self.scene.latest_message(),
            "events": deepcopy(events),
            "active_loop": {"name": self.form} if self.form else {},
            "latest_action_name": next(event["name"] for event in reversed(events) if event["event"] == "action"),
        }

    def _all_slots(self) -> Json:
        return self.scene.slots(self.own.domain.initial_slots | self._slots)

    def _slots_for(self, custom: Custom) -> Json:
        if custom.name == f"validate_{self.form}":  # It must see what its form has collected.
            return self._all_slots()
        own = self.own.domain.initial_slots | self._slots
        return self.scene.slots_for_an_action(own, only_proved=custom.trusts_its_slots)

    def _set(self, slots: Json) -> None:
        slots = to_jsonable_python(slots, fallback=str)
        self._slots |= slots
        self._events += [SlotSet(name, value) for name, value in slots.items()]

    def _apply(self, event: Json, action: str) -> str | None:
        match event["event"]:
            case "slot":
                self._set({event["name"]: event["value"]})
            case "reset_slots":
                self._slots = {}
            case "restart" | "session_started":
                self._slots, self.form = {}, None
            case "pause":
                self.is_paused = True
            case "active_loop" if not event["name"]:
                self.form = None
            case "followup" | "active_loop" if event["name"] != self.form:
                return str(event["name"])
            case kind if kind not in (*FOR_RASAS_POLICIES, "followup", "active_loop"):
                self._fail(f'{action} returned a "{kind}" event, which Candor does not support')
        return None

    def _say(self, message: Json, action: str) -> None:
        given = {name: value for name, value in message.items() if value is not None}
        if name := given.get("response") or given.get("template"):
            if not (response := self.own.domain.response(name, self._all_slots() | given)):
                self._fail(f'{action} needs the response "{name}", which CANDOR_ACTION_DOMAIN lacks')
                return
            given = response | {part: value for part, value in given.items() if value}
            given["buttons"] = (response.get("buttons") or []) + (message.get("buttons") or [])
        for part in (*UNSUPPORTED_PARTS, "attachment"):
            if given.get(part) and not isinstance(given[part], str):
                self._fail(f'{action} sent "{part}", which the widget cannot show')
        lines = [str(given["text"])] if given.get("text") else []
        lines += [link for part in ("image", "attachment") if isinstance(link := given.get(part), str)]
        for button in given.get("buttons", []):
            lines += self._offer(button, action)
        if lines:
            self.said.append("\n".join(lines))

    def _offer(self, button: Json, action: str) -> list[str]:
        """A link is given as a line of text."""
        title = " ".join(str(button["title"]).split())
        if button.get("url"):
            return [f"{title}: {button['url']}"]
        try:
            Payload.read(payload := str(button.get("payload") or title))
        except ValueError:
            self._fail(f'{action} offered "{title}", whose payload is not valid JSON')
        else:
            self.buttons[title] = payload
        return []

    def _begin_form(self, form: str) -> None:
        self.form, known = form, self._all_slots()
        self._events.append(ActionExecuted(form))
        self._fill(
            form, {name: known[name] for name in self.own.domain.required_by(form) if known.get(name) is not None}
        )

    def _fill(self, form: str, given: Json) -> None:
        self._set(given)  # A validator looks at the slots that were set last.
        first_new, following = len(self._events), None
        if validator := self._helper(f"validate_{form}"):
            following = self._try(validator)
        chosen = [event["value"] for event in self._events[first_new:] if event.get("name") == REQUESTED_SLOT]
        empty = [name for name in self.own.domain.required_by(form) if self._all_slots().get(name) is None]
        requested = chosen[-1] if chosen else next(iter(empty), None)
        is_broken_off = bool(self.faults or following or not self.form)
        self._slots[REQUESTED_SLOT] = None if is_broken_off else requested
        if self.requested:
            self._ask(form, self.requested)
            return
        self.form, submit = None, self.own.after(form)
        self.perform(following if is_broken_off or not submit else submit.name)

    def _ask(self, form: str, slot: str) -> None:
        for name in (f"{kind}_ask_{about}" for about in (f"{form}_{slot}", slot) for kind in ("action", "utter")):
            if asking := self._helper(name):
                self._try(asking)
                break
            if name in self.own.domain.responses:
                self._say({"response": name}, form)
                break
        else:
            self._fail(f'{form} has no "utter_ask_{slot}" in CANDOR_ACTION_DOMAIN')
        if not (self.said or self.faults):
            self._fail(f'{form} said nothing in asking for "{slot}"')

    def _helper(self, name: str) -> Custom | None:
        """A form's validator or question runs while the shopper types, and cannot wait for an approval."""
        custom = self.own.by_name.get(name)
        if custom and not custom.read_only:
            self._fail(f"{name} is part of a form, so it must be declared read_only")
            return None
        return custom

    def _fail(self, cause: str, error: Exception | None = None) -> None:
        log.error("%s", cause, exc_info=error)
        self.faults.append(cause)


def failure_of(action: str, error: Exception) -> str:
    """An action's own error is named only by its type, since its words may hold a shopper's."""
    if isinstance(error, ServerUnreached | ServerFailed):
        return f"{action} failed: {error}"
    if isinstance(error, ActionExecutionRejection):
        return f"{action} rejected the request"
    return f"{action} raised {type(error).__name__}"
