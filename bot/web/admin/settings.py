"""What a manager can change without a restart."""

from zoneinfo import available_timezones

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from bot.core.errors import CandorError
from bot.core.hours import DAYS
from bot.core.profile import change_profile
from bot.handoff import identities
from bot.handoff.transcript import UNSTORABLE
from bot.locales.widget import GREETING, STRINGS
from bot.web.admin.access import AsManager, Visit, see
from models.base import now

router = APIRouter(prefix="/settings")

EDITABLE = frozenset(
    """name currency contact_email manager_email time_zone holidays marked_only nudge_minutes requeue_minutes
    reply_minutes mail_minutes idle_hours backed_up_from retention_days return_days final_sale_tag
    return_fee exchange_fee fee_note return_instructions return_address return_link late_days
    tone guidance drafts_mail""".split()
)
ZONES = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc"))


@router.get("")
def settings(request: Request, visit: AsManager) -> Response:
    return _show(request, visit, {})


@router.post("")
async def save_settings(request: Request, visit: AsManager) -> Response:
    """Each of the page's forms sends only its own fields."""
    form = await request.form()
    changes: dict[str, object] = {}
    for name in EDITABLE & form.keys():
        changes[name] = UNSTORABLE.sub("", str(form[name])).replace("\r\n", "\n")
    if "corrects_terms" in form:
        changes["terms_corrected_at"] = now()
    if "week" in form:
        changes["week"] = [UNSTORABLE.sub("", str(day)) for day in form.getlist("week")]
    if "colour" in form:
        look = {name: UNSTORABLE.sub("", str(form[name])) for name in form}
        changes["widget"] = look | {"strings": {name: look.get(f"say_{name}", "") for name in STRINGS}}
    return await run_in_threadpool(_save, request, visit, changes)


def _save(request: Request, visit: Visit, changes: dict[str, object]) -> Response:
    try:
        with visit.site.db.write() as session:
            change_profile(session, visit.agent, **changes)
    except CandorError as refusal:
        return _show(request, visit, changes, f"Nothing was saved. {refusal}")
    return see("/settings?saved")


def _show(request: Request, visit: Visit, typed: dict[str, object], refusal: str = "") -> Response:
    deployed, profile = visit.site.settings, visit.site.shop.profile()
    with visit.site.db.write() as session:
        key = identities.signing_key(session)
    return visit.page(
        "settings",
        422 if refusal else 200,
        shown=profile.model_dump() | typed,
        has_no_terms=not profile.has_return_terms,
        refusal=refusal,
        is_saved="saved" in request.query_params,
        deployed=deployed,
        store=visit.site.shop.store,
        signing_key=key,
        days=DAYS,
        strings=STRINGS,
        greeting=GREETING,
        zones=ZONES,
    )
