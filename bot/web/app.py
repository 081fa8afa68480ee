"""The web application, and the threads that run beside it."""

import gc
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolExhausted

from bot.core.database import Database
from bot.core.errors import Busy, CandorError
from bot.core.loop import Loop
from bot.core.settings import Settings
from bot.evaluation import audition
from bot.evaluation.rehearsals.running import Rehearser
from bot.slack.events import bolt_app
from bot.slack.socket_mode import listening
from bot.teaching import gaps, topics
from bot.turn import preparing, summaries
from bot.turn.fallback import Responder
from bot.turn.runner import Runner
from bot.turn.shop import Shop
from bot.turn.starters import Starters
from bot.web import admin, chat, check, embedding, health, mail, slack, storefront, why
from bot.web.assets import Assets, CompressedAssets
from bot.web.error_pages import WORDS, WithErrorPages
from bot.web.gate import Gate
from bot.web.site import Site
from bot.web.streams import Streams
from bot.worker.app import Worker

log = logging.getLogger(__name__)

HERE = Path(__file__).parent
LARGEST_BODY = 1024 * 1024
YOUNG_OBJECTS = 50_000
"""One reply from a hosted model makes thousands, so Python's own 700 would start collections all the time."""
REFRESH_EVERY = 2.0


def create_app(db: Database, settings: Settings) -> FastAPI:
    shop = Shop(db, settings)
    site = Site(db, settings, shop, Streams(db, settings.most_streams), Responder(shop), Starters(shop))
    if shop.model.is_local or settings.model_trust != "audition" or shop.audition():
        shop.load_models()
    index = shop.knowledge.index()
    if shop.model.is_local:
        index.warm()
    bolt = bolt_app(db, settings) if settings.slack_bot_token else None

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with ExitStack() as running:
            running.enter_context(Worker(db, settings).beside_server())
            running.enter_context(Loop("audition", partial(_prepare, site.responder), audition.RETRY))
            running.enter_context(Runner(shop, site.responder).running())
            running.enter_context(site.streams.poller)
            running.enter_context(Loop("index refresh", partial(_refresh, shop), REFRESH_EVERY))
            running.enter_context(Loop("gap finder", partial(gaps.group, db, site.shop.knowledge), gaps.EVERY))
            running.enter_context(Loop("topics", partial(topics.read_some, db, shop.encoders), topics.EVERY))
            running.enter_context(Rehearser(shop).loop)
            if not shop.model.is_local:
                running.enter_context(Loop("summary", partial(summaries.write_next, site.responder), summaries.EVERY))
                running.enter_context(Loop("everyday", partial(preparing.write_missing, shop), preparing.EVERY))
            if bolt and settings.slack_app_token:
                running.enter_context(listening(db, bolt, settings.slack_app_token.get_secret_value()))
            yield

    app = WithErrorPages(title="Candor", lifespan=lifespan, docs_url=None, redoc_url=None, max_body_size=LARGEST_BODY)
    app.state.site = site
    app.add_middleware(Gate, settings=settings)
    # The widget runs on the shop's own origin. It sends a token and no cookies, so /admin stays out of reach.
    app.add_middleware(
        CORSMiddleware, allow_origins=settings.origins, allow_methods=["GET", "POST"], allow_headers=["*"], max_age=7200
    )
    app.add_middleware(CompressedAssets)
    app.exception_handler(CandorError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(OperationalError)(_unavailable)
    app.exception_handler(PoolExhausted)(_unavailable)
    app.include_router(health.router)
    app.include_router(embedding.router)
    app.include_router(chat.router)
    app.include_router(check.router)
    app.include_router(mail.router)
    app.include_router(slack.router(settings, bolt))
    app.include_router(storefront.router)
    app.include_router(why.router)
    admin.install(app)
    app.mount("/widget", Assets(directory=embedding.FOLDER))
    app.mount("/static", Assets(directory=HERE / "static"))
    gc.freeze()  # Or each full collection walks all that was loaded, and holds up every thread for 200 ms.
    gc.set_threshold(YOUNG_OBJECTS)
    return app


def _refresh(shop: Shop) -> None:
    """So that the next shopper does not wait for what a manager has just saved or imported to be indexed."""
    shop.knowledge.lessons()


def _prepare(responder: Responder) -> None:
    """Which local models a hosted one needs beside it is known only after its audition."""
    audition.hold_those_due(responder)
    if responder.shop.audition():
        responder.shop.load_models()


def _refused(request: Request, error: CandorError) -> Response:
    if request.url.path.startswith("/admin"):
        return admin.refusal(request, error.status, str(error))
    return JSONResponse({"detail": str(error)}, error.status, {"Retry-After": "10"} if error.status >= 429 else None)


def _unavailable(request: Request, error: Exception) -> Response:
    log.warning("The database could not be used: %s", error)
    return _refused(request, Busy("The database is not answering. Please try again shortly."))


def _malformed(request: Request, error: RequestValidationError) -> Response:
    if request.url.path.startswith("/admin") and any(fault["loc"][0] == "path" for fault in error.errors()):
        return admin.refusal(request, 404, WORDS[404])
    faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    return _refused(request, CandorError("; ".join(faults)))
