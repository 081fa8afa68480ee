"""A form that is sent twice, by a second click or a reload, is carried out once. Both lead to the same page."""

import asyncio
from contextlib import suppress

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError
from starlette.datastructures import Headers, UploadFile
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.conversations.tokens import hashed
from bot.core.database import Database
from bot.core.errors import Busy
from models.people import Submission

LOOK_EVERY, MOST_LOOKS = 0.1, 150


async def claim(request: Request, db: Database) -> None:
    """Return if this is the first sending, or the first led nowhere. Otherwise raise the redirect that it got."""
    form = await request.form()
    if not form.get("form_id"):
        return
    fields = [(name, (v.filename, v.size) if isinstance(v, UploadFile) else v) for name, v in form.multi_items()]
    key = hashed(ascii([str(request.url), fields]))
    for _ in range(MOST_LOOKS):
        if not (first := await run_in_threadpool(_earlier, db, key)):
            request.state.submission = key
            return
        if first.location:
            raise HTTPException(303, headers={"Location": first.location})
        await asyncio.sleep(LOOK_EVERY)
    raise Busy("That form is still being handled. Reload the page that it was on to see the result.")


class Settling:
    """Notes where a claimed form led. One that showed a page, such as a refusal, may be sent again."""

    def __init__(self, app: ASGIApp, db: Database) -> None:
        self._app, self._db = app, db

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def settle(location: str | None) -> None:
            if key := scope.get("state", {}).pop("submission", None):
                await run_in_threadpool(_settle, self._db, key, location)

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                await settle(Headers(raw=message["headers"]).get("Location"))
            await send(message)

        scope.setdefault("state", {})
        try:
            await self._app(scope, receive, sending)
        finally:
            await settle(None)


def _earlier(db: Database, key: str) -> Submission | None:
    """None once the key is this request's."""
    with suppress(IntegrityError), db.write() as session:
        if not (found := session.get(Submission, key)):
            session.add(Submission(key=key))
            session.flush()
        return found
    return Submission(key=key)


def _settle(db: Database, key: str, location: str | None) -> None:
    with db.write() as session:
        change = update(Submission).values(location=location) if location else delete(Submission)
        session.execute(change.where(Submission.key == key))
