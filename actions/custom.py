"""A shop's own actions: from its Python code, and on its action server."""

import inspect
import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rasa_sdk.interfaces import Action

from actions.rasa import packages
from actions.rasa.declaring import ActionRule
from actions.rasa.domain import Domain
from actions.rasa.server import ActionServer, RemoteAction
from actions.rasa.tracker import RESERVED
from actions.stores import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Custom:
    action: Action
    intent: str
    needs_order: bool
    read_only: bool
    form: str = ""
    trusts_its_slots: bool = False
    """It was written for Candor, so it may take any order that it is given for a proved one."""

    @property
    def name(self) -> str:
        return self.action.name()


@dataclass(frozen=True)
class OwnActions:
    by_name: dict[str, Custom] = field(default_factory=dict)
    domain: Domain = field(default_factory=Domain)
    server: ActionServer | None = None

    @property
    def by_intent(self) -> dict[str, Custom]:
        return {each.intent: each for each in self.by_name.values() if each.intent}

    def after(self, form: str) -> Custom | None:
        submitting = (each for each in self.by_name.values() if each.form == form and each.name != f"validate_{form}")
        return next(submitting, None)


def load(source: str, store: Store) -> dict[str, Custom]:
    """By intent: each Action subclass that names one. Raises ValueError, or whatever the module itself does."""
    return gather(source, store, {}, Domain(), None).by_intent


def gather(
    source: str | None, store: Store, rules: Mapping[str, ActionRule], domain: Domain, server: ActionServer | None
) -> OwnActions:
    found = list(_in_code(source, store, rules)) if source else []
    for name in sorted(rules.keys() - {each.name for each in found}):
        if not server:
            raise ValueError(f'there is no action "{name}", and no CANDOR_ACTION_SERVER')
        found.append(_declared(RemoteAction(name, server), rules[name]))
    if server:  # With no rule, one of these can only follow another, and needs approval.
        unruled = sorted(set(domain.actions) - {each.name for each in found} - domain.responses.keys())
        found += [_declared(RemoteAction(name, server), ActionRule()) for name in unruled]
    started = [each for each in found if each.intent]
    if source and not started:
        raise ValueError("it has no rasa-sdk Action with an `intent`, in its class or in CANDOR_ACTION_RULES")
    _require_distinct(each.intent for each in started)
    _require_distinct(each.name for each in started)
    if unknown := next((each for each in found if each.form and each.form not in domain.forms), None):
        raise ValueError(f'"{unknown.name}" names the form "{unknown.form}", which CANDOR_ACTION_DOMAIN lacks')
    if taken := {slot for form in domain.forms for slot in domain.required_by(form)} & set(RESERVED):
        raise ValueError(f'a form asks for "{min(taken)}", which is the name of one of Candor\'s own slots')
    return OwnActions({each.name: each for each in [*found, *started]}, domain, server)


def _in_code(source: str, store: Store, rules: Mapping[str, ActionRule]) -> Iterator[Custom]:
    for kind in dict.fromkeys(packages.classes_in(source)):
        if not issubclass(kind, Action) or kind.__module__.startswith("rasa_sdk"):
            continue
        try:
            action = kind(**({"store": store} if "store" in inspect.signature(kind).parameters else {}))
            name = action.name()
        except Exception as error:
            if getattr(kind, "intent", None):
                raise
            log.info("%s is taken for a base class, since making one raised %r", kind.__name__, error)
            continue
        own = _rule_of(kind)
        yield replace(_declared(action, rules.get(name, own)), trusts_its_slots=bool(own.intent and not own.form))


def _rule_of(kind: type[Action]) -> ActionRule:
    form = getattr(kind, "form", "")
    return ActionRule(
        intent=getattr(kind, "intent", None) or "",
        form=form if isinstance(form, str) else "",
        needs_order=bool(getattr(kind, "needs_order", False)),
        read_only=vars(kind).get("read_only") is True,  # The class itself must say so: a reader's subclass may write.
    )


def _declared(action: Action, rule: ActionRule) -> Custom:
    return Custom(action, rule.intent, rule.needs_order, rule.read_only, rule.form)


def _require_distinct(values: Iterable[str]) -> None:
    listed = list(values)
    if twice := next((value for value in listed if listed.count(value) > 1), None):
        raise ValueError(f'two actions share "{twice}"')
