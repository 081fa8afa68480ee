"""A form saves only what was edited in it, so an older tab puts back nothing that has been changed since."""

from typing import Annotated, Any

from fastapi import Depends, Form
from pydantic import ValidationError
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.profile import PROFILE_LOCK, Profile, changed, load_profile
from bot.web.admin.access import Denied


def _as_shown(was: Annotated[str, Form()] = "") -> Profile | None:
    try:
        return Profile.model_validate_json(was) if was else None
    except ValidationError as error:
        raise Denied(403, "That form is out of date. Go back, reload the page and try again.") from error


AsShown = Annotated[Profile | None, Depends(_as_shown)]
"""The settings as they were when the form's page was made."""


def edits(session: Session, was: Profile | None, /, **sent: object) -> dict[str, Any]:
    """The changes to make to the settings as they are now."""
    take_lock(session, PROFILE_LOCK)
    stored = load_profile(session)
    shown = was or stored
    before, typed, now = (each.model_dump(include=set(sent)) for each in (shown, changed(shown, **sent), stored))
    return {name: _merged(before[name], typed[name], now[name]) for name in sent if typed[name] != before[name]}


def _merged(before: Any, typed: Any, now: Any) -> Any:
    if not isinstance(typed, dict):
        return now if typed == before else typed
    parts = {name: _merged(before.get(name), typed.get(name), now.get(name)) for name in typed | now}
    return {name: part for name, part in parts.items() if part is not None}
