"""The shop's intents: new ones, more examples, higher risks and fixed replies."""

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
    return visit.page("intents", intents=rules.intents().values(), changes=rules.changes, new=NEW)


@router.get("/intents/{name}")
def intent(visit: AsManager, name: str) -> Response:
    return _form(visit, name, _current(visit, name))


@router.post("/intents/{name}")
def save(
    visit: AsManager,
    name: str,
    risk: Annotated[Risk, Form()],
    label: Typed = "",
    examples: Typed = "",
    reply: Typed = "",
) -> Response:
    lines = tuple(dict.fromkeys(line.strip() for line in examples.splitlines() if line.strip()))
    label = _current(visit, name).label or label.strip()
    change = IntentChange(label=label, risk=risk, examples=lines, reply=reply.replace("\r\n", "\n").strip())
    try:
        with visit.site.db.write() as session:
            recall = house_rules.save_change(session, None if name == NEW else name, change, visit.agent)
    except CandorError as refusal:
        return _form(visit, name, change, str(refusal))
    shop = visit.site.shop
    if not shop.is_trusted():
        shop.local.read(Situation(label))  # It learns the examples now, so that no shopper waits for that.
    return see(f"/recalls/{recall.id}" if recall else "/intents")


@router.post("/intents/{name}/drop")
def drop(visit: AsManager, name: str) -> Response:
    with visit.site.db.write() as session:
        recall = house_rules.drop_change(session, name, visit.agent)
    return see(f"/recalls/{recall.id}" if recall else "/intents")


def _current(visit: Visit, name: str) -> IntentChange:
    rules = visit.site.shop.house_rules()
    if name == NEW:
        return IntentChange(label="", risk=Risk.LOW)
    if not (known := rules.intents().get(name)):
        raise Denied(404, "There is no such intent.")
    return rules.changes.get(name) or IntentChange(label=known.label, risk=known.risk)


def _form(visit: Visit, name: str, change: IntentChange, refusal: str = "") -> Response:
    base = next((intent for intent in built_in() if intent.name == name), None)
    risks = [risk for risk in Risk if not base or risk.level >= base.risk.level]
    values = {"name": name, "is_new": name == NEW, "change": change, "base": base, "risks": risks, "refusal": refusal}
    return visit.page("intent", 422 if refusal else 200, **values)
