"""/admin: the agents' inbox and the manager's dashboard."""

from collections.abc import Sequence

from fastapi import FastAPI, Request, Response

from bot.web.admin import (
    access,
    browsing,
    columns,
    controls,
    conversation,
    dashboard,
    desk,
    everyday,
    finding,
    first_mail,
    gaps,
    import_report,
    imports,
    inbox,
    intents,
    kept_tests,
    lessons,
    once,
    past,
    people,
    privacy,
    recalls,
    rehearsals,
    requests,
    review,
    saved_replies,
    settings,
    signing_in,
    standing_rules,
    tag_rules,
    trust,
)
from bot.web.pages import render

PARTS = (
    *(signing_in, people, inbox, first_mail, conversation, past, requests, standing_rules, tag_rules, desk),
    *(rehearsals, kept_tests, recalls),
    *(dashboard, trust, review, gaps, finding, privacy),
    *(controls, settings, imports, columns, import_report, browsing, everyday, lessons, saved_replies, intents),
)


def install(app: FastAPI) -> None:
    for part in PARTS:
        app.include_router(part.router, prefix="/admin", include_in_schema=False)
    app.add_middleware(once.Settling, db=app.state.site.db)
    app.exception_handler(access.Denied)(_denied)


def refusal(request: Request, status: int, message: str, page: str = "", typed: Sequence[str] = ()) -> Response:
    shown = {"message": message, "page": page, "typed": typed}
    return render("admin/refusal.html", status, signed_out=status == 401, is_refused=status not in (404, 500), **shown)


def _denied(request: Request, denied: access.Denied) -> Response:
    if isinstance(denied, access.SignedOut):
        return refusal(request, denied.status, str(denied), denied.page, denied.typed)
    return refusal(request, denied.status, str(denied))
