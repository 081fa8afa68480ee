"""The week's figures, for the channel."""

from datetime import date

from sqlalchemy.orm import Session

from actions.money import Money
from bot.conversations import outcomes
from bot.core.profile import load_profile
from bot.core.settings import Settings
from bot.core.text import counted, duration, percent
from bot.reports.figures import figures
from bot.reports.overview import overview
from bot.reports.periods import Period
from bot.slack import blocks
from bot.slack.blocks import Post


def digest(session: Session, settings: Settings, last: date) -> Post:
    from bot.turn.fingerprint import fingerprint  # It brings in litellm, which a worker needs for nothing else.

    period = Period.of(load_profile(session).hours.zone, last=last, days=7)
    week, before = figures(session, period, fingerprint(settings)), overview(session, period.previous)
    now, team, reviewed = week.overview, week.team, week.reviewed
    refunded = ", ".join(str(Money(amount, currency)) for currency, amount in team.requests.refunded.items())
    parts = {
        f"{now.conversations:,} conversations ({before.conversations:,} the week before)": [
            f"{words}: {now.shares[name]}% (was {before.shares[name]}%)" for name, words in outcomes.WORDS.items()
        ],
        "Handed off for": [f"{reason}: {count}" for reason, count in list(now.reasons.items())[:3]],
        "The team": [
            f"Median first reply, in opening hours: {duration(team.first_reply_open.median)}",
            f"Missed deadlines: {team.missed_deadlines}",
            f"Refunded: {refunded or 'nothing'}",
        ],
        f"The budget of {percent(week.budget)} is {week.status}": [
            f"{reviewed.wrong} of {reviewed.answers} reviewed answers were wrong"
            + (", which is over budget" if reviewed.is_over_budget else "")
        ],
        # A post outlives an erasure, so it quotes no shopper.
        "Answer these next, from the Gaps page": [
            f"A question that caused {counted(gap.handoffs, 'handoff')}" for gap in week.gaps
        ],
    }
    heading = f"Candor's week, {period}" + (" (with sample data)" if week.has_samples else "")
    texts = ("\n• ".join([title, *lines]) for title, lines in parts.items() if lines)
    return blocks.post(heading, blocks.header(heading), *(block for text in texts for block in blocks.sections(text)))
