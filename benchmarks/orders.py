"""How the local bot hears that a parcel has not come, and that a request is taken back.

python -m benchmarks.orders

The messages in data/orders.tsv are model-written and model-labelled, and nothing is fitted on them.
"""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from bot.cli.demo import load_demo_shop
from bot.conversations.reasons import Reason
from bot.core.database import Database
from bot.core.settings import Settings
from bot.locales.request_news import Subject
from bot.turn.inquiry import Filed, Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop
from models.approvals import Kind, Stage

MESSAGES = Path(__file__).parent / "data" / "orders.tsv"


def outcome(label, message, shop):
    if label in ("withdraws", "stands"):
        filed = (Filed(1, Subject(Kind.REFUND, "#1042"), Stage.PENDING),)
        reply = respond(Inquiry(message, waiting=True, filed=filed), shop)
        return "marked" if reply.reason is Reason.REQUEST_WITHDRAWN else "not marked"
    reply = respond(Inquiry(message), shop)
    if reply.decision == "escalate":
        return "a person"
    if reply.reason is not Reason.ORDER_DETAILS:
        return "something else"
    return "status, then a person if late" if reply.memory.task.is_awaited else "status"


def main():
    counts = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home))
        (db := Database(settings.database)).migrate()
        load_demo_shop(db)
        shop = Shop(db, settings)
        for line in MESSAGES.read_text("utf-8").splitlines():
            label, message = line.split("\t")
            counts[label][outcome(label, message, shop)] += 1
    for label, found in counts.items():
        print(f"{label}: {dict(found.most_common())}")


if __name__ == "__main__":
    main()
