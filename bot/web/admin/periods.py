"""The date range of a page, from its address."""

from datetime import date
from typing import Annotated

from fastapi import Depends, Query

from bot.reports.periods import USUAL_DAYS, Period
from bot.web.admin.access import AsManager

Start = Annotated[date | None, Query(alias="from")]
End = Annotated[date | None, Query(alias="to")]


def _period(
    visit: AsManager, first: Start = None, last: End = None, days: Annotated[int, Query(ge=1, le=36500)] = USUAL_DAYS
) -> Period:
    return Period.of(visit.site.shop.profile().hours.zone, first, last, days)


ThisPeriod = Annotated[Period, Depends(_period)]
