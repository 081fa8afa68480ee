"""A shop's own actions, from a Python file or module."""

import importlib
import inspect
import runpy
from dataclasses import dataclass

from rasa_sdk.interfaces import Action

from actions.stores import Store


@dataclass(frozen=True)
class Custom:
    action: Action
    intent: str
    needs_order: bool
    read_only: bool


def load(source: str, store: Store) -> dict[str, Custom]:
    """By intent: each Action subclass that names one. Raises ValueError, or whatever the module itself does."""
    names = runpy.run_path(source) if source.endswith(".py") else vars(importlib.import_module(source))
    classes = {each for each in names.values() if inspect.isclass(each) and issubclass(each, Action)}
    found = [_custom(each, store) for each in classes if getattr(each, "intent", None)]
    if not found:
        raise ValueError("it has no rasa-sdk Action with an `intent` attribute")
    for values in ([each.intent for each in found], [each.action.name() for each in found]):
        if twice := next((value for value in values if values.count(value) > 1), None):
            raise ValueError(f'two actions share "{twice}"')
    return {each.intent: each for each in found}


def _custom(kind: type[Action], store: Store) -> Custom:
    action = kind(**({"store": store} if "store" in inspect.signature(kind).parameters else {}))
    # The class itself must say so: a subclass of a reader may well write.
    read_only = vars(kind).get("read_only") is True
    return Custom(action, getattr(kind, "intent", ""), bool(getattr(kind, "needs_order", False)), read_only)
