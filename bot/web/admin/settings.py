"""What a manager can change without a restart."""

from typing import Any
from zoneinfo import available_timezones

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from bot.conversations import files, identities
from bot.conversations.transcript import UNSTORABLE
from bot.core import logo
from bot.core.errors import CandorError
from bot.core.hours import DAYS
from bot.core.profile import TERMS, Profile, change_profile
from bot.evaluation.rehearsals.changes import NewVoice
from bot.locales.widget import GREETING, STRINGS
from bot.privacy import shoppers_data
from bot.web.admin.access import AsManager, Visit, see
from bot.web.admin.edits import AsShown, edits
from bot.web.admin.rehearsals import rehearse
from models.base import now

router = APIRouter(prefix="/settings")

EDITABLE = frozenset(
    """name currency contact_email manager_email time_zone holidays marked_only nudge_minutes requeue_minutes
    reply_minutes mail_minutes idle_hours backed_up_from retention_days return_days final_sale_tag
    return_fee exchange_fee fee_note return_instructions return_address return_link late_days
    minutes_saved tone guidance drafts_mail relays""".split()
)
ZONES = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc"))


@router.get("")
def settings(request: Request, visit: AsManager) -> Response:
    return _show(request, visit, FormData())


@router.post("")
async def save_settings(request: Request, visit: AsManager, was: AsShown) -> Response:
    """The page is one form, whichever card's button is pressed."""
    return await run_in_threadpool(_save, request, visit, await request.form(), was)


@router.post("/logo", max_body_size=4 * files.LARGEST_FILE)
async def change_logo(request: Request, visit: AsManager) -> Response:
    """With no file, it removes the logo."""
    async with request.form() as form:
        given = form.get("file")
        data = await given.read() if isinstance(given, UploadFile) and given.filename else None
    return await run_in_threadpool(_change_logo, request, visit, data)


def _change_logo(request: Request, visit: Visit, data: bytes | None) -> Response:
    try:
        with visit.site.db.write() as session:
            logo.remove(session) if data is None else logo.save(session, data)
    except CandorError as refusal:
        return _show(request, visit, FormData(), refusal=str(refusal))
    return see("/settings?saved#logo")


def _save(request: Request, visit: Visit, form: FormData, was: Profile | None) -> Response:
    typed = _typed(form)
    try:
        if "rehearses" in form:
            return rehearse(visit, NewVoice(tone=typed.get("tone", ""), guidance=typed.get("guidance", "")))
        with visit.site.db.write() as session:
            changes = edits(session, was, **typed)
            if _corrects_terms(form, was, changes):
                changes["terms_corrected_at"] = now()
            lost = shoppers_data.lost_by_keeping_for(session, changes.get("retention_days", 0))
            if not lost or form.get("erases") == typed["retention_days"]:
                change_profile(session, visit.agent, **changes)
                return see("/settings?saved")
    except CandorError as refusal:
        return _show(request, visit, form, was, refusal=f"Nothing was saved. {refusal}")
    return _show(request, visit, form, was, lost=lost)


def _typed(form: FormData) -> dict[str, Any]:
    texts = {name: UNSTORABLE.sub("", str(form[name])).replace("\r\n", "\n") for name in form}
    typed: dict[str, Any] = {name: texts[name] for name in EDITABLE & texts.keys()}
    if "week" in form:
        typed["week"] = [UNSTORABLE.sub("", str(day)) for day in form.getlist("week")]
    if "colour" in form:
        typed["widget"] = texts | {"strings": {name: texts.get(f"say_{name}", "") for name in STRINGS}}
    return typed


def _corrects_terms(form: FormData, was: Profile | None, changes: dict[str, Any]) -> bool:
    """The box comes ticked while a shop has no terms. Saving another card must not make the defaults its own."""
    came_ticked = was is not None and not was.has_return_terms
    is_about_terms = form.get("card") == "returns" or not changes.keys().isdisjoint(TERMS)
    return "corrects_terms" in form and (is_about_terms or not came_ticked)


def _show(
    request: Request, visit: Visit, form: FormData, was: Profile | None = None, refusal: str = "", lost: str = ""
) -> Response:
    deployed, profile = visit.site.settings, visit.site.shop.profile()
    with visit.site.db.write() as session:
        key = identities.signing_key(session)
        has_logo = logo.load(session) is not None
    return visit.page(
        "settings",
        422 if refusal else 200,
        shown=profile.model_dump() | _typed(form),
        was=was or profile,
        corrects_terms="corrects_terms" in form if form else not profile.has_return_terms,
        lost=lost,
        refusal=refusal,
        is_saved="saved" in request.query_params,
        deployed=deployed,
        store=visit.site.shop.store,
        signing_key=key,
        has_logo=has_logo,
        days=DAYS,
        strings=STRINGS,
        greeting=GREETING,
        zones=ZONES,
    )
