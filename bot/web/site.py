"""What every route works with."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from bot.core.database import Database
from bot.core.settings import Settings
from bot.turn.fallback import Responder
from bot.turn.shop import Shop
from bot.turn.starters import Starters
from bot.web.streams import Streams


@dataclass(frozen=True)
class Site:
    db: Database
    settings: Settings
    shop: Shop
    streams: Streams
    responder: Responder
    starters: Starters


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
