"""Mail from a forwarding service."""

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from bot.core.errors import CandorError
from bot.mail import intake, parsing, reading
from bot.web.check import has_the_key
from bot.web.site import ThisSite

router = APIRouter(prefix="/v1", dependencies=[Depends(has_the_key)])


@router.post("/mail", status_code=202, max_body_size=parsing.LARGEST_MAIL + 1024)
async def receive_mail(request: Request, site: ThisSite) -> dict[str, bool]:
    """The body is the raw message. The same Message-ID again stores nothing."""
    raw = await request.body()
    if not raw.strip():
        raise CandorError("The body must be the raw message.")
    if len(raw) > parsing.LARGEST_MAIL:
        raise HTTPException(413, parsing.too_large())
    await run_in_threadpool(lambda: intake.receive(site.db, site.settings, reading.read(raw)))
    return {"stored": True}
