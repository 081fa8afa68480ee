"""Accounts and roles."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.tokens import hashed, new_token
from bot.core.errors import CandorError
from bot.desk import staff
from bot.web.admin.access import COOKIE, AsAgent, AsManager, Denied, Visit, see
from bot.web.admin.forms import RowId, Typed
from models.people import Agent

router = APIRouter()

LONGEST_NAME = 80
GivenRole = Annotated[staff.Role, Form()]


@router.get("/people")
def people(visit: AsManager) -> Response:
    return _show(visit)


@router.post("/people")
def invite(request: Request, visit: AsManager, name: Typed = "", form_id: Typed = "") -> Response:
    token = _link_token(request, form_id, name)
    try:
        with visit.site.db.write() as session:
            staff.invite_anew(session, transcript.checked(name, LONGEST_NAME), token)
    except CandorError as refusal:
        return _show(visit, refusal=str(refusal), typed=name)
    return _show(visit, invited=name, link=_link(request, visit, token))


@router.post("/people/{agent_id}/link")
def link_again(request: Request, visit: AsManager, agent_id: RowId, form_id: Typed = "") -> Response:
    token = _link_token(request, form_id, str(agent_id))
    with visit.site.db.write() as session:
        staff.link_again(session, agent := _find(session, agent_id), token)
    return _show(visit, invited=agent.name, link=_link(request, visit, token))


@router.post("/people/{agent_id}")
def set_role(visit: AsManager, agent_id: RowId, role: GivenRole) -> Response:
    if agent_id == visit.agent.id:
        raise CandorError("Ask another manager to change your own role.")
    with visit.site.db.write() as session:
        staff.set_role(session, _find(session, agent_id), role, can_mail=visit.site.settings.can_mail)
    return see("/people")


@router.get("/account")
def account(visit: AsAgent, saved: bool = False) -> Response:
    return visit.page("account", is_saved=saved)


@router.post("/account")
def set_password(request: Request, visit: AsAgent, password: Annotated[str, Form(max_length=200)] = "") -> Response:
    stored = staff.password_hash(password)
    with visit.site.db.write() as session:
        session.get_one(Agent, visit.agent.id).password_hash = stored
        staff.end_sessions(session, visit.agent, but=request.cookies[COOKIE])
    return see("/account?saved=1")


def _find(session: Session, agent_id: int) -> Agent:
    if not (agent := session.get(Agent, agent_id)):
        raise Denied(404, "There is no such person.")
    return agent


def _link_token(request: Request, form_id: str, who: str) -> str:
    """The same form gives the same link, so that a second click or a reload shows it again and makes no other."""
    return hashed(f"link {request.cookies[COOKIE]} {form_id} {who}") if form_id else new_token()


def _link(request: Request, visit: Visit, token: str) -> str:
    return f"{(visit.site.settings.public_url or str(request.base_url)).rstrip('/')}/admin/sign-in?token={token}"


def _show(visit: Visit, invited: str = "", link: str = "", refusal: str = "", typed: str = "") -> Response:
    with visit.site.db.read() as session:
        team = session.scalars(select(Agent).order_by(Agent.is_removed, Agent.name)).all()
    shown = {"invited": invited, "link": link, "refusal": refusal, "typed": typed}
    return visit.page("people", 409 if refusal else 200, team=team, **shown)
