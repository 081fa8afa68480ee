"""A hosted model's stand-in for the benchmarks: after a second, it answers with the first line of evidence."""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.core.database import Database
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from tests.standins.hosted import Call, HostedModel, answer


def _first_line(call: Call) -> dict:
    number, text = next(iter(call.lines.items()))
    return answer(text, number)


@contextmanager
def slow_model() -> Iterator[HostedModel]:
    with HostedModel() as model:
        model.delay, model.reply = 1, _first_line
        model.requests = deque(maxlen=100)
        yield model


def shop_suite(data: Path, db: Database) -> list[dict[str, str]]:
    """Import the suite's shop, and return its messages."""
    import_documents(
        db, [read_file(path) for path in (data / "shop/catalogue.csv", *sorted((data / "shop/pages").iterdir()))]
    )
    return [json.loads(line) for line in (data / "shop/cases.jsonl").read_text().splitlines()]
