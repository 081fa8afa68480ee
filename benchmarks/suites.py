"""The labelled questions that the shipped weights are fitted on."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot import demo
from bot.database import Database
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.knowledge.questions import Said
from bot.settings import Settings
from bot.turn.replies import Inquiry
from bot.turn.shop import Shop

FOLDS = 5


@dataclass(frozen=True)
class Case:
    suite: str
    shop: Shop
    labels: dict[str, Any]

    @property
    def inquiry(self) -> Inquiry:
        page = self.labels.get("product")
        history = tuple(Said(said["role"] == "shopper", said["text"], page) for said in self.labels.get("history", []))
        return Inquiry(self.labels["message"], page, history)

    @property
    def answerable(self) -> bool:
        return bool(self.labels.get("evidence") or any(passage["label"] for passage in self.labels.get("passages", [])))

    def is_answered_by(self, quote: str) -> bool:
        if "passages" in self.labels:
            own = _words(quote)
            return any(p["label"] and len(own & _words(p["text"])) >= 0.7 * len(own) for p in self.labels["passages"])
        text = _plain_numbers(quote)
        expected = (re.escape(_plain_numbers(item)) for item in self.labels["evidence"])
        return any(re.search(rf"(?<![\w.]){item}(?!\w|\.\d)", text, re.I) for item in expected)


def fold_of(subject: str) -> int:
    """Questions about one product share a fold, so that no figure rests on a product that was fitted on."""
    return zlib.crc32(subject.encode()) % FOLDS


def load(data: Path, scratch: Path) -> Iterator[Case]:
    suites = {
        "shop": ([data / "shop/catalogue.csv", *sorted((data / "shop/pages").iterdir())], data / "shop/cases.jsonl"),
        "demo": (demo.files(), Path(__file__).parent / "data/demo-questions.jsonl"),
        "listings": ([data / "listings/catalogue.csv"], data / "listings/cases.jsonl"),
    }
    for name, (files, questions) in suites.items():
        db = Database(f"sqlite:///{scratch / name}.db")
        db.migrate()
        import_documents(db, [read_file(file) for file in files])
        shop = Shop(db, Settings(home=scratch))
        for labels in map(json.loads, questions.read_text().splitlines()):
            if labels.get("expect") != "human":
                yield Case(name, shop, labels)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _plain_numbers(text: str) -> str:
    return re.sub(r"\d+\.\d+", lambda number: number[0].rstrip("0").rstrip("."), text)
