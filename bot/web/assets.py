"""Scripts and styles, as they are written."""

from typing import Any

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send


class Assets(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"  # Or an upgrade could leave a browser with half of each version.
        return response


class CompressedAssets(GZipMiddleware):
    """Nothing else is compressed, since the length of a page that holds a secret can give it away."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_asset = scope.get("path", "").startswith(("/widget", "/static", "/v1/widget"))
        await (super().__call__ if is_asset else self.app)(scope, receive, send)
