"""The shop's own cases, and its changes to the built-in intents."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.core.errors import CandorError
from bot.core.intents import built_in
from bot.understanding import house_rules
from bot.understanding.house_rules import IntentChange
from bot.understanding.situation import Situation
from bot.web.admin.access import AsManager, Denied, Visit, see
from bot.web.admin.forms import Typed
from models.conversations import Risk

router = APIRouter()

NEW = "-"
"""In an address, the intent that has no name yet."""


@router.get("/intents")
def intents(visit: AsManager) -> Response:
    rules = visit.site.shop.house_rules()
    every = rules.intents()
    built = [every.pop(intent.name) for intent in built_in()]
    return visit.page("intents", cases=every.values(), built_in=built, changes=rules.changes, new=NEW)


@router.get("/intents/{name}")
def intent(visit: AsManager, name: str) -> Response:
    return _form(visit, name, _current(visit, name))


@router.post("/intents/{name}")
def save(
    visit: AsManager,
    name: str,
    risk: Annotated[Risk, Form()] = Risk.HIGH,
    label: Typed = "",
    examples: Typed = "",
    reply: Typed = "",
    questions: Typed = "",
    photo: Typed = "",
    tag: Typed = "",
) -> Response:
    change = IntentChange(
        label=_current(visit, name).label or label.strip(),
        risk=risk,
        examples=_lines(examples),
        reply=reply.replace("\r\n", "\n").strip(),
        questions=_lines(questions),
        photo=photo.strip(),
        tag=tag.strip(),
    )
    try:
        with visit.site.db.write() as session:
            recall = house_rules.save_change(session, None if name == NEW else name, change, visit.agent)
    except CandorError as refusal:
        return _form(visit, name, change, str(refusal))
    shop = visit.site.shop
    if not shop.is_trusted():
        shop.local.read(Situation(change.label))  # It learns the examples now, so that no shopper waits for that.
    return see(f"/recalls/{recall.id}" if recall else "/intents")


@router.post("/intents/{name}/drop")
def drop(visit: AsManager, name: str) -> Response:
    with visit.site.db.write() as session:
        recall = house_rules.drop_change(session, name, visit.agent)
    return see(f"/recalls/{recall.id}" if recall else "/intents")


def _lines(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(line.strip() for line in typed.splitlines() if line.strip()))


def _current(visit: Visit, name: str) -> IntentChange:
    rules = visit.site.shop.house_rules()
    if name == NEW:
        return IntentChange(label="", risk=Risk.HIGH)
    if not (known := rules.intents().get(name)):
        raise Denied(404, "There is no such intent.")
    return rules.changes.get(name) or IntentChange(label=known.label, risk=known.risk)


def _form(visit: Visit, name: str, change: IntentChange, refusal: str = "") -> Response:
    base = next((intent for intent in built_in() if intent.name == name), None)
    risks = [risk for risk in Risk if not base or risk.level >= base.risk.level]
    values = {"name": name, "is_new": name == NEW, "change": change, "base": base, "risks": risks, "refusal": refusal}
    return visit.page("intent", 422 if refusal else 200, **values)
