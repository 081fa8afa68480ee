"""The form with which an agent starts a mail."""

import secrets

from fastapi import APIRouter, Response

from bot.core.errors import CandorError
from bot.desk import first_mail
from bot.web.admin.access import AsAgent, Visit, see
from bot.web.admin.forms import Searched, Typed

router = APIRouter(prefix="/inbox/mail")


@router.get("")
def form(visit: AsAgent, address: Searched = "") -> Response:
    return _show(visit, "" if visit.site.settings.can_mail else first_mail.NO_MAIL, address)


@router.post("")
def send(visit: AsAgent, address: Typed = "", subject: Typed = "", text: Typed = "") -> Response:
    text, key, can_mail = text.replace("\r\n", "\n"), f"inbox {secrets.token_hex(8)}", visit.site.settings.can_mail
    try:
        with visit.site.db.write() as session:
            agent = session.merge(visit.agent)
            conversation = first_mail.start(session, agent, address, subject, text, key=key, can_mail=can_mail)
    except CandorError as refusal:
        return _show(visit, f"That was not sent. {refusal}", address, subject, text, 422)
    return see(f"/conversations/{conversation.id}#desk")


def _show(visit: Visit, refusal: str, address: str, subject: str = "", text: str = "", status: int = 200) -> Response:
    return visit.page("first_mail", status, refusal=refusal, address=address, subject=subject, text=text)
