"""The labelled questions that the shipped weights are fitted on."""

import json
import re
import tomllib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from bot import demo
from bot.core.database import Database
from bot.core.settings import Settings
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.knowledge.questions import Query, Said
from bot.knowledge.sources import Source
from bot.locales import catalogue
from bot.turn.inquiry import Inquiry
from bot.turn.offline import resumed
from bot.turn.shop import Shop
from models.lessons import AnswerStatus, SavedAnswer
from models.people import Agent

FOLDS = 6
OWN = Path(__file__).parent / "data"
DEMO_QUESTIONS = Path(__file__).parent.parent / "benchmarks" / "data" / "demo-questions.jsonl"
LONGEST_REPLY = 600
REAL_LINES: dict[str, dict[str, str]] = tomllib.loads((OWN / "real-lines.toml").read_text("utf-8"))
"""Its shops are the real ones that may be fitted on."""
WEIGHT_OF_REAL = 4
"""The made-up shops have four times as many messages, and they flatter."""


@dataclass(frozen=True)
class Case:
    suite: str
    shop: Shop
    labels: dict[str, Any]
    fold: int
    """A shop's questions share one, so that no figure rests on a shop that was fitted on."""

    @cached_property
    def inquiry(self) -> Inquiry:
        page = self.labels.get("product")
        history = tuple(Said(said["role"] == "shopper", said["text"], page) for said in self.labels.get("history", []))
        return resumed(self.labels["message"], page, history, self.shop)

    @cached_property
    def question(self) -> Query:
        inquiry = self.inquiry
        return self.shop.knowledge.understand(inquiry.message, inquiry.page, inquiry.history)

    @property
    def is_from_a_shop(self) -> bool:
        return self.suite not in ("listings", "saved answers")

    @property
    def is_real(self) -> bool:
        return self.suite in REAL_LINES

    @property
    def weight(self) -> int:
        return WEIGHT_OF_REAL if self.is_real else 1

    @property
    def answerable(self) -> bool:
        return bool(self._facts or any(passage["label"] for passage in self.labels.get("passages", [])))

    @property
    def needs_a_person(self) -> bool:
        return self.labels.get("expect") == "human"

    def can_judge(self, reply: str) -> bool:
        """Only the real shops' labels say which of the unanswerable questions are for something that is not sold."""
        return reply != catalogue.NOT_LISTED or self.is_real or self.answerable

    def is_answered_by(self, source: Source) -> bool:
        if "passages" in self.labels:
            own = _words(source.quote)
            return any(p["label"] and len(own & _words(p["text"])) >= 0.7 * len(own) for p in self.labels["passages"])
        return any(_states(source.quote, spellings) for spellings in self._facts)

    def is_right(self, reply: str, sources: tuple[Source, ...]) -> bool:
        if "passages" in self.labels:
            return bool(sources) and self.is_answered_by(sources[0])
        if self.labels.get("kind") == "not_listed" or reply == catalogue.NOT_LISTED:
            return self.labels.get("kind") == "not_listed" and reply == catalogue.NOT_LISTED
        if not self._facts or len(reply) > LONGEST_REPLY or _states(reply, self.labels.get("never") or []):
            return False
        return all(_states(reply, spellings) for spellings in self._facts)

    @property
    def _facts(self) -> list[list[str]]:
        """Each fact that a right reply gives, in all its spellings."""
        evidence = self.labels.get("evidence") or [] if self.labels.get("expect", "answer") == "answer" else []
        return evidence if not evidence or isinstance(evidence[0], list) else [evidence]


@dataclass(frozen=True)
class Described:
    """A shopper's words for a product, with the handles of those that they fit."""

    shop: Shop
    phrase: str
    handles: list[str]
    fold: int


def described(cases: Sequence[Case]) -> Iterator[Described]:
    """For each of these cases' shops that has such phrases."""
    for case in {case.suite: case for case in cases}.values():
        file = OWN / "shops" / case.suite / "descriptions.tsv"
        for line in file.read_text("utf-8").splitlines() if file.exists() else []:
            phrase, handles = line.split("\t")
            yield Described(case.shop, phrase, handles.split(), case.fold)


def fold_of(subject: str) -> int:
    return zlib.crc32(subject.encode()) % FOLDS


def load(data: Path | None, scratch: Path) -> Iterator[Case]:
    """The project's own shops and, from `data`, six real shops and the public questions about real listings."""
    own = sorted((OWN / "shops").iterdir())
    shops = {f.name: ([f / "products.csv", *sorted((f / "pages").iterdir())], f / "questions.jsonl") for f in own}
    shops["demo"] = (demo.files(), DEMO_QUESTIONS)
    for number, (name, (files, questions)) in enumerate(shops.items()):
        shop = open_shop(scratch, name, files)
        yield from (Case(name, shop, labels, number % FOLDS) for labels in lines_of(questions))
    yield from _saved_answers(open_shop(scratch, "saved", demo.files()))
    if data:
        yield from real(data, scratch)
        shop = open_shop(scratch, "listings", [data / "listings/catalogue.csv"])
        for labels in lines_of(data / "listings/cases.jsonl"):
            yield Case("listings", shop, labels, fold_of(labels["product"]))


def real(data: Path, scratch: Path) -> Iterator[Case]:
    for fold, name in enumerate(REAL_LINES if (data / "real").exists() else ()):
        folder = data / "real" / name
        currency = json.loads((folder / "shop.json").read_text("utf-8"))["currency"]
        shop = open_shop(scratch, name, [folder / "catalogue.csv", *sorted((folder / "pages").iterdir())], currency)
        yield from (Case(name, shop, labels, fold) for labels in lines_of(folder / "cases.jsonl"))


def lines_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def open_shop(scratch: Path, name: str, files: list[Path], currency: str = "") -> Shop:
    db = Database(f"sqlite:///{scratch / name}.db")
    db.migrate()
    import_documents(db, [read_file(file) for file in files], currency=currency)
    return Shop(db, Settings(home=scratch, audit_share=0))


def _saved_answers(shop: Shop) -> Iterator[Case]:
    """Each saved question in other words, which its answer must reach, and its near misses, which it must not."""
    saved = lines_of(OWN / "saved-answers.jsonl")
    with shop.db.write() as session:
        author = Agent(name="Manager")
        for each in saved:
            fields = {"question": each["question"], "text": each["answer"], "product": each.get("product")}
            session.add(SavedAnswer(**fields, status=AnswerStatus.APPROVED, author=author))
    for each in saved:
        for message in each["same"] + each["different"]:
            evidence = [each["answer"]] if message in each["same"] else []
            labels = {"message": message, "product": each.get("product"), "evidence": evidence}
            yield Case("saved answers", shop, labels, fold_of(each["question"]))


def _states(text: str, spellings: list[str]) -> bool:
    expected = (re.escape(_plain_numbers(item)) for item in spellings)
    return any(re.search(rf"(?<![\w.]){item}(?!\w|\.\d)", _plain_numbers(text), re.I) for item in expected)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _plain_numbers(text: str) -> str:
    return re.sub(r"\d+\.\d+", lambda number: number[0].rstrip("0").rstrip("."), text)
