"""The local interpreter's labelled examples, read from their files."""

import csv
import json
import re
import tomllib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.core.everyday import EVERYDAY
from bot.core.headings import with_heading

DATA = Path(__file__).parent / "data"
BOT = Path(__file__).parent.parent / "bot"
HEADS = json.loads((BOT / "runtime" / "interpreter-labels.json").read_text("utf-8"))
GROUPS: dict[str, list[str]] = HEADS["label"]
ASPECTS = [subject for subject in HEADS["subject"][1:] if subject not in EVERYDAY]

MOST_FROM_LISTINGS = 1500
HEADER = re.compile(r"\[([a-z_]{3,}(?: [a-z_]+){0,2})\]")
MARKED = re.compile(r"<(\w+) ([^<>]+)>|\{(\w+)\}|( \| )")
PLACEHOLDERS = {"order": "order", "email": "email", "old_order": "retracted", "old_email": "retracted", "code": "none"}
LABELS_OF_AN_ASK = {
    **dict.fromkeys(["price", "cheaper", "dearer", "prices", "cheapest", "dearest"], "price"),
    **dict.fromkeys(["stock", "options"], "stock"),
    **dict.fromkeys(["browse", "brands", "advice"], "recommendation"),
    **dict.fromkeys(["shipping_time", "ships_to"], "shipping"),
    **dict.fromkeys(["shipping_cost", "free_shipping"], "shipping_cost"),
    "maker": "product",
    "compare": "product sizing safety",
    "size": "sizing",
    "return_window": "returns",
}
SUBJECTS_OF_AN_ASK = {
    **dict.fromkeys(["price", "cheaper", "dearer", "prices", "cheapest", "dearest", "brands"], "none"),
    **dict.fromkeys(["detail", "compare"], " ".join(["none", *ASPECTS])),
    "stock": "none",
    "options": "none look scent",
    "maker": "none made_in",
    "browse": "none gift_cards",
    "advice": "none",
    "size": "none fit",
    "shipping_cost": "shipping_cost shipping_cost_abroad express_shipping remote_areas",
    "shipping_time": "delivery_time delivery_time_abroad dispatch_time express_shipping",
    "ships_to": "destinations remote_areas po_boxes military_addresses",
    "free_shipping": "free_shipping",
    "return_window": "return_window",
}
ASK_OF_A_SUBJECT = {
    **dict.fromkeys(EVERYDAY, "policy"),
    **dict.fromkeys(ASPECTS, "detail"),
    **dict.fromkeys(["shipping_cost", "shipping_cost_abroad"], "shipping_cost"),
    **dict.fromkeys(["delivery_time", "delivery_time_abroad"], "shipping_time"),
    **dict.fromkeys(["express_shipping", "remote_areas", "look", "made_in", "fit", "gift_cards", "none"]),
    "destinations": "ships_to",
    "free_shipping": "free_shipping",
    "return_window": "return_window",
}
"""None where the subject leaves it open."""
LABELS_OF_AN_INTENT = {
    "product": "product safety",
    "shipping": "shipping shipping_cost",
    "policy": "returns changes payment service",
    "order_status": "status awaited",
    "refund": "refund follow_up",
    "return_exchange": "return exchange follow_up",
    "cancel": "cancel change",
    "address_change": "address",
    "damaged_missing": "damaged_missing lost",
    "small_talk": "greeting thanks goodbye wait yes no",
}


@dataclass(frozen=True)
class Piece:
    text: str
    mark: str = "none"
    opens_a_part: bool = False
    placeholder: str = ""


@dataclass(frozen=True)
class Example:
    context: str
    labels: frozenset[str]
    """Any of these is right. If there are none, the label is not known."""
    pieces: tuple[Piece, ...]
    ask: str | None = None
    """Only the examples in questions/ have one, and their marks are names and not details."""
    is_marked: bool = True
    subjects: frozenset[str] = frozenset()
    """Any of these is right. If there are none, the subject is not known."""

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def is_in(self, *groups: str) -> bool:
        return bool(self.labels) and self.labels <= labels_for(" ".join(groups))


@dataclass(frozen=True)
class LabelledLine:
    context: str
    """Whether it is from a "page" or a "product"."""
    heading: str
    quote: str
    subjects: frozenset[str]
    """All that it answers."""

    @property
    def text(self) -> str:
        return with_heading(self.heading, self.quote)


def lines() -> Iterator[LabelledLine]:
    for file in _files("lines"):
        context, heading = file.stem.partition("-")[0].removesuffix("s"), ""
        for line in filter(None, map(str.strip, file.read_text("utf-8").splitlines())):
            if line.startswith("##"):
                heading = line.removeprefix("##").strip()
            else:
                quote, _, subjects = line.rpartition("=>")
                yield LabelledLine(context, heading, quote.strip(), frozenset(subjects.split()))


def taught(public: Path | None) -> list[Example]:
    """`public` is the folder that has listings/more-mixed.csv, and perhaps openings/more.jsonl."""
    found = [each for file in _files("messages") for each in messages(file)]
    found += [each for file in _files("questions") for each in questions(file)]
    found += [each for file in _files("subjects") for each in on_subjects(file)]
    found += [*_intent_phrases(), *_shops_questions()]
    return [*found, *_peoples_questions(public), *_peoples_turns(public)] if public else found


def messages(file: Path) -> Iterator[Example]:
    for header, line in under_headers(file):
        match header.split():
            case ["parts"]:
                yield Example("none", frozenset(), pieces_of(line), is_marked=False)
            case [context, label, *unmarked]:
                yield Example(context, labels_for(label), pieces_of(line), is_marked=not unmarked)


def questions(file: Path) -> Iterator[Example]:
    for header, line in under_headers(file):
        ask, _, label = header.partition(" ")
        labels, subjects = labels_for(label or LABELS_OF_AN_ASK.get(ask, "")), SUBJECTS_OF_AN_ASK.get(ask, "")
        yield Example("none", labels, pieces_of(line), ask, subjects=frozenset(subjects.split()))


def on_subjects(file: Path) -> Iterator[Example]:
    for header, line in under_headers(file):
        subjects = header.split()
        topics = (EVERYDAY[each].topic if each in EVERYDAY else "question" for each in subjects)
        ask = ASK_OF_A_SUBJECT[subjects[0]] if len(subjects) == 1 else None
        yield Example("none", labels_for(" ".join(topics)), (Piece(line),), ask, False, frozenset(subjects))


def under_headers(file: Path) -> Iterator[tuple[str, str]]:
    header = ""
    for line in map(str.strip, file.read_text("utf-8").splitlines()):
        if found := HEADER.fullmatch(line):
            header = found[1]
        elif line:
            yield header, line


def labels_for(names: str) -> frozenset[str]:
    """Each name is a label's or a group's."""
    return frozenset(label for name in names.split() for label in GROUPS.get(name, [name]))


def pieces_of(line: str) -> tuple[Piece, ...]:
    pieces, at = [], 0
    for found in MARKED.finditer(line):
        mark, text, placeholder, joint = found.groups()
        pieces.append(Piece(line[at : found.start()]))
        if joint:
            pieces.append(Piece(" ", opens_a_part=True))
        elif placeholder:
            pieces.append(Piece("", PLACEHOLDERS[placeholder], placeholder=placeholder))
        else:
            pieces.append(Piece(text, mark))
        at = found.end()
    return (*pieces, Piece(line[at:]))


def _files(folder: str) -> list[Path]:
    every = sorted((DATA / folder).glob("*.txt"))
    return [file for file in every if not file.stem.startswith(("held-out", "names", "background"))]


def _intent_phrases() -> Iterator[Example]:
    for name, intent in tomllib.loads((BOT / "core" / "intents.toml").read_text("utf-8")).items():
        labels = labels_for(LABELS_OF_AN_INTENT.get(name, name))
        for phrase in intent["examples"].splitlines():
            yield Example("none", labels, (Piece(phrase),), is_marked=False)


def _shops_questions() -> Iterator[Example]:
    for file in sorted(DATA.glob("shops/*/questions.jsonl")):
        for case in map(json.loads, file.read_text("utf-8").splitlines()):
            if case.get("evidence") and case["message"].isascii():
                yield _some_question(case["message"])


def _peoples_questions(public: Path) -> list[Example]:
    """ePQA's were asked on products' listings, so they are taken to be questions and nothing more."""
    with (public / "listings" / "more-mixed.csv").open(newline="", encoding="utf-8") as rows:
        asked = dict.fromkeys(row["question"] for row in csv.DictReader(rows))
    return [_some_question(question) for question in asked][:MOST_FROM_LISTINGS]


def _some_question(text: str) -> Example:
    return Example("none", labels_for("question"), (Piece(text),), is_marked=False)


def _peoples_turns(public: Path) -> Iterator[Example]:
    """ABCD's turns are not ours to distribute, so their labels are kept under a checksum of each."""
    if not (file := public / "openings" / "more.jsonl").exists():
        return
    labelled = under_headers(DATA / "abcd-labels.txt")
    labels = {checksum: label for label, line in labelled for checksum in line.split()}
    chats = map(json.loads, file.read_text("utf-8").splitlines())
    for turn in dict.fromkeys(turn for chat in chats for turn in chat["turns"]):
        if label := labels.get(f"{zlib.crc32(turn.encode()):08x}"):
            yield Example("none", labels_for(label.removeprefix("none ")), (Piece(turn),), is_marked=False)
