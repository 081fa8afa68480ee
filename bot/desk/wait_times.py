"""What a shopper is told of the wait, when it will be a long one."""

from datetime import datetime

from sqlalchemy.orm import Session

from bot.conversations import channels
from bot.core.hours import Hours
from bot.core.profile import load_profile
from bot.desk import queue
from bot.locales import desk
from bot.locales.grammar import joined
from models.base import now
from models.conversations import Conversation


def warning(session: Session, conversation: Conversation, *, can_mail: bool) -> str:
    """Nothing, while the team is in and keeping up."""
    profile, moment = load_profile(session), now()
    if not profile.hours.is_open(moment):
        why = desk.away_until(opening_in_words(profile.hours, moment))
    elif queue.length(session) >= profile.backed_up_from:
        why = desk.VERY_BUSY
    else:
        return ""
    return joined(why, channels.of(conversation).how_to_reach(conversation, can_mail=can_mail))


def opening_in_words(hours: Hours, moment: datetime) -> str:
    opens = hours.next_opening(moment).astimezone(hours.zone)
    days = (opens.date() - moment.astimezone(hours.zone).date()).days
    return desk.opening(opens, days)
