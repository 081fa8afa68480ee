"""What follows an order's status: the way to its tracking, or a person for a parcel that should have come."""

from datetime import timedelta

from actions.identity import Identity
from actions.order_status import ON_ITS_WAY, is_delivered, is_late
from actions.stores import Progress, StoreOrder
from bot.conversations.reasons import Reason
from bot.locales import orders
from bot.locales.grammar import joined
from bot.turn.outcomes import ASK_THE_TEAM, Answer, Attempt, Choice, Handoff
from bot.turn.shop import Shop
from bot.understanding.commands import Obstacle, SetDetails

MAIL_A_CODE = Choice(orders.CODE_FOR_TRACKING, SetDetails(gap=Obstacle.WANTS_CODE))


def after_the_status(
    status: str, order: StoreOrder, identity: Identity, shop: Shop, *, is_awaited: bool
) -> Answer | Handoff:
    is_overdue = is_late(order, timedelta(days=shop.profile().late_days))
    if is_awaited and (is_overdue or is_delivered(order)):
        return Handoff(Reason.PARCEL_LATE if is_overdue else Reason.PARCEL_MISSING, opening=status)

    offers: dict[str, Choice] = {}
    if order.tracking and not identity.sees_details and order.progress in ON_ITS_WAY:
        if shop.settings.smtp_url:
            offers[orders.TRACKING_BY_CODE] = MAIL_A_CODE
        else:
            offers[orders.TRACKING_BY_A_PERSON] = ASK_THE_TEAM
    if is_awaited and order.progress in ON_ITS_WAY:
        offers[orders.NOT_LATE] = ASK_THE_TEAM
    elif is_overdue and any(parcel.expected_at for parcel in order.parcels):
        offers[orders.LATE] = ASK_THE_TEAM
    if identity.sees_details and order.progress is Progress.SHIPPED and not order.tracking:
        status = joined(status, orders.NO_TRACKING)
    text = f"{status}\n\n{joined(*offers)}".strip()
    choices = tuple(dict.fromkeys(offers.values()))
    return Answer(Reason.ORDER_FOUND, Attempt(text, 1.0), choices=choices)
