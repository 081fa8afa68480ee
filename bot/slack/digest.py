"""The week's figures, for the channel."""

from datetime import date

from sqlalchemy.orm import Session

from actions.money import Money
from bot.conversations import outcomes
from bot.core.profile import load_profile
from bot.core.text import counted, duration
from bot.reports import claims, gaps
from bot.reports.figures import GAPS, figures
from bot.reports.overview import overview
from bot.reports.periods import Period
from bot.slack import blocks
from bot.slack.blocks import Post


def digest(session: Session, last: date) -> Post:
    period = Period.of(load_profile(session).hours.zone, last=last, days=7)
    week, before = figures(session, period), overview(session, period.previous)
    now, team = week.overview, week.team
    refunded = ", ".join(str(Money(amount, currency)) for currency, amount in team.requests.refunded.items())
    parts = {
        f"{now.conversations:,} conversations ({before.conversations:,} the week before)": [
            f"{words}: {now.shares[name]}% (was {before.shares[name]}%)" for name, words in outcomes.WORDS.items()
        ],
        f"The bot finished {now.finished:,} without a person ({before.finished:,} the week before)": [
            f"An estimated {week.hours_saved:.1f} hours saved"
        ],
        "Handed off for": [f"{reason}: {count}" for reason, count in list(now.reasons.items())[:3]],
        "The team": [
            f"Median first reply, in opening hours: {duration(team.first_reply_open.median)}",
            f"Missed deadlines: {team.missed_deadlines}",
            f"Refunded: {refunded or 'nothing'}",
        ],
        claims.in_words(week.claim): [claims.progress(week.claim)],
        # A post outlives an erasure, so it quotes no shopper.
        "Answer these next, from the Gaps page": [
            f"A question that caused {counted(gap.handoffs, 'handoff')}"
            for gap in gaps.worth_advising(session, period, GAPS)
        ],
    }
    heading = f"Candor's week, {period}" + (" (with sample data)" if week.has_samples else "")
    texts = ("\n• ".join([title, *lines]) for title, lines in parts.items() if lines)
    return blocks.post(heading, blocks.header(heading), *(block for text in texts for block in blocks.sections(text)))
