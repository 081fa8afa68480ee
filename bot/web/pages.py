"""Server-rendered pages. Jinja escapes every value, and the policy below would stop a script that slipped through."""

from base64 import b64encode
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from babel.dates import format_timedelta
from fastapi import HTTPException, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from actions.identity import PROOFS
from bot.approvals import agent_requests, approver_actions, order_text, request_text
from bot.conversations import outcomes
from bot.conversations.reasons import in_words
from bot.core import intents
from bot.core.text import counted, duration, percent, whole_percent
from bot.desk import staff
from bot.knowledge.catalogue.fields import money
from bot.reports import claims
from bot.trust import verdicts
from bot.trust.signals import SIGNALS
from models.base import now
from models.conversations import Attachment

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def ago(moment: datetime) -> str:
    """ "5 minutes ago" or, for a moment still to come, "in 3 days"."""
    elapsed = now() - moment
    return (
        "just now" if 0 <= elapsed.total_seconds() < 60 else format_timedelta(-elapsed, add_direction=True, locale="en")
    )


def dollars(sum_: float) -> str:
    return f"${sum_:,.2f}" if sum_ >= 0.01 or not sum_ else "less than $0.01"


@pass_context
def intent(context: Context, name: str) -> str:
    return intents.label(name, context.get("own_labels"))


def picture(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
)
_templates.filters.update(ago=ago, money=money, percent=lambda share: f"{whole_percent(share)}%", in_words=in_words)
_templates.filters.update(intent=intent, counted=counted, dollars=dollars)
_templates.filters.update(duration=duration, picture=picture, exactly=percent)
_templates.globals.update(outcomes=outcomes.WORDS, meanings=SIGNALS, request_text=request_text)
_templates.globals.update(shortest=staff.SHORTEST_PASSWORD, order_text=order_text, proofs=PROOFS)
_templates.globals.update(claims=claims, verdict_words=verdicts.WORDS, verdicts_explained=verdicts.EXPLAINED)
_templates.globals.update(approver_actions=approver_actions, may_amend=agent_requests.may_amend)


def render(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values), status, HEADERS)


def spreadsheet(name: str, parts: Iterable[bytes]) -> Response:
    headers = HEADERS | {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(parts, media_type="text/csv", headers=headers)


def attachment(name: str, content: str | bytes, media_type: str) -> Response:
    return Response(
        content, media_type=media_type, headers=HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
    )


def download(file: Attachment | None) -> Response:
    """A PDF can hold script, so it is never opened on this origin."""
    if file is None:
        raise HTTPException(404, "This conversation has no such file.")
    manner = "inline" if file.media_type.startswith("image/") else "attachment"
    headers = HEADERS | {"Content-Disposition": f"{manner}; filename*=UTF-8''{quote(file.name)}"}
    return Response(file.data, media_type=file.media_type, headers=headers)
