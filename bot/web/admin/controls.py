"""Setting up, holding the bot back, and the log of every change."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import select

from bot.core.intents import built_in
from bot.core.profile import can_undo, change_profile, load_profile, undo
from bot.privacy import shoppers_data
from bot.reports.checklist import checklist
from bot.trust import audit
from bot.understanding import house_rules
from bot.web.admin.access import AsManager, see
from bot.web.admin.edits import AsShown, edits
from bot.web.admin.forms import RowId
from models.conversations import Risk
from models.settings import SettingChange

router = APIRouter(prefix="/controls")

LOGGED = 30


@router.get("")
def controls(request: Request, visit: AsManager) -> Response:
    site, rules = visit.site, visit.site.shop.house_rules()
    with site.db.read() as session:
        profile = load_profile(session)
        steps = checklist(session, profile, site.settings, audit.claim(session))
        log = session.scalars(select(SettingChange).order_by(SettingChange.id.desc()).limit(LOGGED)).all()
        undoable = {
            change.id: shoppers_data.lost_by_keeping_for(session, change.before.get("retention_days", 0))
            for change in log
            if can_undo(profile, change) or house_rules.can_undo(rules, change)
        }
    return visit.page(
        "controls",
        steps=steps,
        address=(site.settings.public_url or str(request.base_url)).rstrip("/"),
        intents=[intent for intent in rules.intents().values() if intent.risk is not Risk.HIGH],
        built_in=[intent.name for intent in built_in()],
        log=log,
        undoable=undoable,
    )


@router.post("")
def hold_back(
    visit: AsManager,
    was: AsShown,
    shadow_percent: Annotated[int, Form()],
    paused_intents: Annotated[list[str], Form(default_factory=list)],
    is_paused: Annotated[bool, Form()] = False,
) -> Response:
    known = visit.site.shop.house_rules().intents()
    with visit.site.db.write() as session:
        changes = edits(session, was, shadow_percent=shadow_percent, is_paused=is_paused)
        now = set(load_profile(session).paused_intents)
        shown = set(was.paused_intents) if was else now
        ticked, unticked = set(paused_intents) - shown, shown - set(paused_intents)
        paused = (now | ticked) - unticked
        change_profile(session, visit.agent, **changes, paused_intents=tuple(name for name in known if name in paused))
    return see("/controls#log")


@router.post("/changes/{change_id}/undo")
def undo_a_change(visit: AsManager, change_id: RowId) -> Response:
    with visit.site.db.write() as session:
        if (logged := session.get(SettingChange, change_id)) and "intent" in logged.after:
            house_rules.undo(session, visit.agent, logged)
        else:
            undo(session, visit.agent, change_id)
    return see("/controls#log")
