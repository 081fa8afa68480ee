"""What is turned away before any work is done for it: other sites, and addresses that ask too often."""

from urllib.parse import urlsplit

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import SlidingWindowCounterRateLimiter
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.core import metrics
from bot.core.settings import LOOPBACK, Settings
from bot.desk.visitors import household

RATES = {"start": parse("20/minute"), "file": parse("40/hour"), "POST": parse("120/minute"), "GET": parse("300/minute")}
"""For one address in one process. They are kept in memory, so that a broker that hangs slows no shopper."""
SHARED_RATES = {kind: type(rate)(rate.amount * 100) for kind, rate in RATES.items()}
POSTS = {"conversations": "start", "attachments": "file"}


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._origins = app, settings.origins
        self._own_host = urlsplit(settings.public_url or "").netloc
        self._limiter = SlidingWindowCounterRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                metrics.RESPONSES.labels(message["status"]).inc()
            await send(message)

        is_chat = scope["type"] == "http" and scope["path"].startswith("/v1/conversations")
        refusal = self._refusal(Request(scope)) if is_chat else None
        try:
            await (refusal or self._app)(scope, receive, counted)
        except Exception:  # Starlette answers it further out.
            metrics.RESPONSES.labels(500).inc()
            raise

    def _refusal(self, request: Request) -> Response | None:
        # CORS only hides the answer. A simple POST from another site would still be carried out.
        origin = request.headers.get("Origin")
        is_own = origin and origin.partition("://")[2] in (request.headers.get("Host"), self._own_host)
        if origin and not is_own and not {"*", origin} & set(self._origins):
            return JSONResponse({"detail": "This site is not in CANDOR_ALLOWED_ORIGINS."}, 403)
        kind = POSTS.get(request.url.path.rpartition("/")[2], request.method)
        host = request.client.host if request.client else ""
        rates = SHARED_RATES if _speaks_for_many(host, request) else RATES
        if kind in rates and not self._limiter.hit(rates[kind], kind, household(host) or host):
            return JSONResponse({"detail": "Too many requests. Please wait a while."}, 429, {"Retry-After": "60"})
        return None


def _speaks_for_many(host: str, request: Request) -> bool:
    """This machine, or a proxy on the private network that is not trusted to say whom it serves."""
    forwarded = request.headers.get("X-Forwarded-For", "")
    return host in LOOPBACK or (not household(host) and bool(forwarded) and host not in forwarded)
