"""What a list holds, as each kind of agent sees it."""

import re
from datetime import timedelta

from bot.desk import deadlines


def in_the_inbox(staff, **query):
    return re.findall(r'name="chosen" value="(\w+)"', staff.get("/inbox", **query).text)


def in_slack(desk, words, user="U1", **where):
    return [
        each["block_id"] for each in desk.slack.command(words, user, **where).json()["blocks"] if "block_id" in each
    ]


def later(desk, **span):
    """Let that much time go by, and all that is then due be done."""
    desk.settle()
    desk.age(timedelta(**span))
    with desk.db.read() as session:
        due = deadlines.due(session)
    for conversation_id in due:
        with desk.db.write() as session:
            deadlines.enforce(session, conversation_id, can_mail=True)
    desk.settle()
