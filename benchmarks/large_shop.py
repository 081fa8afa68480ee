"""Time what people do, in a small shop and in one with 50,000 products, 200,000 orders and 20,000 saved answers.

python -m benchmarks.large_shop SHOPIFY_EXPORT.csv FOLDER

The export is as for benchmarks.scale. The two shops are made in the folder, unless they are there already.
"""

import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from statistics import median

from sqlalchemy import insert

from benchmarks.scale import asked_about, enlarged
from benchmarks.turns import seconds
from bot import demo
from bot.core.database import Database
from bot.core.settings import Settings
from bot.knowledge.importers import read, read_file
from bot.knowledge.library import import_documents
from bot.turn.shop import Shop
from models.lessons import AnswerStatus, SavedAnswer
from tests.clients import API_KEY, Chat, Staff, serving
from tests.mail.conftest import MailDesk
from tests.standins.mail import Mailbox, mail
from tests.standins.slack import Slack

SHOPS = {"small": (1, 200, 20), "large": (51, 200_000, 20_000)}
"""Copies of the export, orders and saved answers."""
PAGES = ("", "/inbox", "/knowledge", "/knowledge/browse", "/everyday", "/answers", "/gaps", "/trust", "/settings")
ORDERS = "Name,Email,Financial Status,Fulfillment Status,Total,Created at,Lineitem name,Lineitem quantity"


def stock(db: Database, export: Path, copies: int, orders: int, answers: int) -> None:
    catalogue = enlarged(read_file(export), copies)
    rows = (f"#{1000 + n},buyer{n}@example.com,paid,fulfilled,20,2026-12-01,Scarf,1" for n in range(orders))
    pages = [read_file(demo.FOLDER / name) for name in ("shipping.md", "returns.html", "faq.csv")]
    import_documents(db, [catalogue, read("orders.csv", "\n".join([ORDERS, *rows]).encode()), *pages])
    pairs = product(catalogue.products[: answers // 4], ("monogram", "dye", "repair", "alter"))
    saved = [
        {"question": f"Can you {verb} the {each.title}?", "text": f"We can {verb} the {each.title} in a week."}
        for each, verb in pairs
    ]
    with db.write() as session:
        session.execute(insert(SavedAnswer).values(status=AnswerStatus.APPROVED), saved)


def timings(desk: MailDesk, home: Path, questions: Iterator[str]) -> dict[str, float]:
    def typical(work: Callable[[], object], times: int = 5) -> float:
        return median(seconds(work) for _ in range(times))

    def ask(text: str = "") -> None:
        Chat(desk.url).say(text or next(questions), pressed=True)

    def save() -> None:
        saved = manager.post("/answers/new", question=f"Is locker {random.random()} free?", text="It is.")
        assert saved.status_code == 303

    def after_a_save() -> float:
        save()
        return seconds(ask)

    def command(*arguments: str) -> None:
        environment = os.environ | {"CANDOR_HOME": str(home)}
        subprocess.run(
            [Path(sys.executable).with_name("candor"), *arguments], env=environment, capture_output=True, check=True
        )

    ask()
    manager = Staff(desk.db, desk.url)
    return {
        "A question in the chat": typical(ask, 30),
        "A question at once after an answer is saved": median(after_a_save() for _ in range(3)),
        "Saving an answer in /admin": typical(save, 3),
        "A search of the catalogue": typical(lambda: ask("what is your cheapest dress?")),
        "An order's status": typical(lambda: ask("Where is order #1100? buyer100@example.com")),
        "A question by mail": typical(lambda: desk.answer_to(mail(next(questions), f"{random.random()}@example.com"))),
        "candor ask": typical(lambda: command("ask", "Do you ship to Canada?"), 1),
        **{f"/admin{page}": typical(lambda page=page: manager.get(page).raise_for_status()) for page in PAGES},
    }


def measured(export: Path, home: Path, sizes: tuple[int, int, int]) -> dict[str, float]:
    with Slack() as slack, Mailbox() as mailbox:
        is_new, settings = not home.exists(), Settings(home=home, api_key=API_KEY, **mailbox.settings())
        home.mkdir(parents=True, exist_ok=True)
        (db := Database(settings.database)).migrate()
        if is_new:
            stock(db, export, *sizes)
            Shop(db, settings).knowledge.lessons()
        with serving(db, settings) as url:
            desk = MailDesk(db, url, slack)
            desk.mailbox = mailbox
            return timings(desk, home, iter(asked_about(read_file(export))))


if __name__ == "__main__":
    small, large = (measured(Path(sys.argv[1]), Path(sys.argv[2], name), sizes) for name, sizes in SHOPS.items())
    for name in small:
        print(
            f"{name}: {small[name] * 1000:,.0f} and {large[name] * 1000:,.0f} ms, {large[name] / small[name]:.1f} times"
        )
