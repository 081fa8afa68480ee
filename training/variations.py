"""Vary the interpreter's examples for each epoch, so that it learns their shape and not their words."""

import random
import re
import string
from collections import defaultdict
from dataclasses import replace

from bot.core.headings import HEADING_JOINT
from training.examples import DATA, Example, LabelledLine, Piece, labels_for, under_headers

ITEM_MARKS = ("item", "add", "only", "keep")
PENDING = ("order", "code", "items", "quantity", "wanted", "reason", "address", "consent")
ANYWHERE = labels_for("question greeting thanks goodbye wait noise drop resend status yes email")
RISKY = labels_for("request person lost")
JOINTS = (
    ". ",
    "? ",
    ", ",
    ", ",
    " ",
    " and ",
    ". also ",
    " and ",
    ", and ",
    ". btw ",
    " oh and ",
    "\n",
    ". One more thing, ",
)
GREETINGS = ("Hi", "hi", "Hello", "Hey there", "Good morning", "hello team", "Hiya", "Dear sir or madam")
INTRODUCTIONS = ("{}, my name is {}. ", "{}! This is {}, ", "{}, {} here. ", "{} I'm {}. ", "{}, it's {} again - ")
PEOPLE = "Ann,Bo Lindqvist,Carlos,Dee,Mrs Okafor,Kwame Mensah,Yuki,Tom Baker,Aisha,Ravi Nair,Olga,Sam,Mei Chen".split(
    ","
)
NAMES = "ann bo carlos dee j.smith pat.o'neil kwame88 mum lee_w priya.n tom+shop x yuki1990 order77 sales".split()
HOSTS = "gmail.com example.com outlook.com yahoo.co.uk web.de gmial.com work.org icloud.com mail.example.net".split()
PREFIXES = "WC SO EN UK ORD AB Z shop BIRCH MAPLE kiln US INV".split()
SWAPPED, FEWER_HEADINGS = 0.5, 0.3


def epoch(examples: list[Example], chance: random.Random) -> list[Example]:
    """Each example once, and more that are made by joining two."""
    fillers = _fillers(examples)
    backgrounds = [line for _, line in under_headers(DATA / "messages" / "background.txt")]
    varied = [_varied(each, fillers, chance) for each in examples]
    varied = [_in_company(each, backgrounds, chance) for each in varied]

    whole = [each for each in varied if len(each.text.split()) > 3]
    questions = [each for each in whole if each.is_in("question")]
    others = [each for each in whole if each.is_in("question", "tracking", "request", "person", "inform", "email")]
    on_one_thing = [each for each in questions if re.search(r"\b(it|they|this|these)\b", each.text)]
    pairs = [(chance.choice(questions), chance.choice(others)) for _ in range(len(examples) // 12)]
    pairs += [(chance.choice(questions), chance.choice(on_one_thing)) for _ in range(len(examples) // 70)]
    return varied + [_joined(*pair, chance) for pair in pairs]


def lines(labelled: list[LabelledLine], chance: random.Random) -> list[LabelledLine]:
    """Some shops have fewer headings. A line that leans on its question keeps it."""

    def varied(line: LabelledLine) -> LabelledLine:
        if chance.random() >= FEWER_HEADINGS:
            return line
        *above, last = line.heading.split(HEADING_JOINT)
        stands_alone = len(line.quote.split()) > 8 and not last.endswith("?")
        return replace(line, heading=above[0] if above and stands_alone else last)

    return list(map(varied, labelled))


def filled(example: Example, chance: random.Random) -> Example:
    pieces, before = [], ""
    for piece in example.pieces:
        text = _detail(piece.placeholder, chance) if piece.placeholder else piece.text
        pieces.append(replace(piece, text=text.lstrip("#") if before.endswith("#") else text))
        before = text
    return replace(example, pieces=tuple(pieces))


def _fillers(examples: list[Example]) -> dict[str, list[str]]:
    """The words that each mark may stand on."""
    found = defaultdict(list)
    for mark, line in under_headers(DATA / "questions" / "names.txt"):
        found[mark].append(line)
    for example in examples:
        for piece in example.pieces:
            if piece.mark in ITEM_MARKS:
                found["item"].append(re.sub(r"(?i)^(the|my|a|an|this|that) ", "", piece.text))
            elif example.ask and piece.mark != "none":
                found[piece.mark].append(piece.text)
    return found | {"over": found["over"] + found["under"]}


def _varied(example: Example, fillers: dict[str, list[str]], chance: random.Random) -> Example:
    def swapped(piece: Piece) -> Piece:
        if chance.random() >= SWAPPED:
            return piece
        if piece.mark in ITEM_MARKS:
            article = "the " if piece.text.lower().startswith("the ") else ""
            return replace(piece, text=article + chance.choice(fillers["item"]))
        return replace(piece, text=chance.choice(fillers[piece.mark])) if piece.mark in fillers else piece

    example = replace(example, pieces=tuple(map(swapped, example.pieces)))
    example = filled(replace(example, context=_elsewhere(example, chance)), chance)
    return replace(
        example, pieces=_roughened(example.pieces, chance, is_a_question=example.is_in("question", "status"))
    )


def _elsewhere(example: Example, chance: random.Random) -> str:
    """Another context, in which the message would mean the same."""
    marks = {piece.mark for piece in example.pieces} - {"none"}
    is_a_fragment = example.is_in("question") and len(example.text.split()) < 5
    if chance.random() >= (0.15 if example.is_in("question") else 0.35) or is_a_fragment or example.context == "filed":
        return example.context
    if example.is_in("request", "human", "legal") and "reason" not in marks:
        return chance.choice([each for each in ("none", "filed", *PENDING) if example.is_marked or each != "reason"])
    if example.labels <= ANYWHERE:
        return chance.choice(("none", "none", "filed", *PENDING))
    if example.is_in("inform") and marks and marks <= {"add", "only", "keep", "order", "email", "retracted"}:
        return chance.choice(PENDING)
    if example.is_in("inform") and marks & {"item", "all", "reason"} and "wanted" not in marks:
        return chance.choice(("order", "items", "consent", "consent"))
    return chance.choice(("none", "none", "filed")) if example.context == "none" else example.context


def _in_company(example: Example, backgrounds: list[str], chance: random.Random) -> Example:
    """With words around it that are no matter by themselves."""
    luck = chance.random()
    if not example.is_in("question", "tracking", "request", "person") or luck >= 0.14:
        return example
    if luck < 0.02:
        opening = chance.choice(INTRODUCTIONS).format(chance.choice(GREETINGS), chance.choice(PEOPLE))
    elif luck < 0.06:
        opening = chance.choice(GREETINGS) + chance.choice([", ", "! ", ". ", " "])
    elif not example.is_in("question"):
        return example
    elif luck < 0.12:
        opening = chance.choice(backgrounds) + chance.choice([", ", ", ", ". ", " - ", " "])
    else:
        closing = "" if example.text[-1:] in ".?!" else chance.choice("?,")
        return replace(example, pieces=(*example.pieces, Piece(f"{closing} {chance.choice(backgrounds)}")))
    return replace(example, pieces=(Piece(opening), *example.pieces))


def _joined(question: Example, other: Example, chance: random.Random) -> Example:
    """Read whole, two matters are as risky as the riskier."""
    first, second = (_without_names(each) for each in chance.sample([question, other], 2))
    joint = chance.choice(JOINTS)
    closing = "" if first.text[-1:] in ".?!" else joint[0].strip()
    opening = Piece(" " + joint[1:].lstrip(), opens_a_part=True)
    labels = other.labels if other.labels <= RISKY else question.labels | other.labels
    return Example(other.context, labels, (*first.pieces, Piece(closing), opening, *second.pieces), is_marked=False)


def _without_names(example: Example) -> Example:
    return replace(example, pieces=(Piece(example.text),)) if example.ask else example


def _roughened(given: tuple[Piece, ...], chance: random.Random, *, is_a_question: bool) -> tuple[Piece, ...]:
    """As people type: without punctuation, with a full stop, or with a slip."""
    pieces, luck = list(given), chance.random()
    if luck < 0.2:
        pieces = [piece if piece.placeholder else replace(piece, text=_unpunctuated(piece.text)) for piece in pieces]
    elif luck < 0.4 and "".join(piece.text for piece in given)[-1:].isalnum():
        pieces.append(Piece("?" if is_a_question else chance.choice("..!")))
    wordy = [at for at, piece in enumerate(pieces) if len(piece.text) > 5 and not piece.placeholder]
    if wordy and chance.random() < 0.15:
        at = chance.choice(wordy)
        pieces[at] = replace(pieces[at], text=_mistyped(pieces[at].text, chance))
    return tuple(pieces)


def _unpunctuated(text: str) -> str:
    return re.sub(r"[?!,'’]|\.(?!\d)", "", text) or " "  # noqa: RUF001


def _mistyped(text: str, chance: random.Random) -> str:
    at = chance.randrange(1, len(text) - 2)
    if not text[at : at + 2].isalpha():
        return text
    return text[:at] + chance.choice([text[at + 1] + text[at], text[at + 1]]) + text[at + 2 :]


def _detail(placeholder: str, chance: random.Random) -> str:
    def digits(count: int) -> str:
        return chance.choice("123456789") + "".join(chance.choices(string.digits, k=count - 1))

    if placeholder.endswith("email"):
        return f"{chance.choice(NAMES)}{chance.choice(['', '', digits(2), digits(4)])}@{chance.choice(HOSTS)}"
    if placeholder == "code":
        return chance.choice([digits(6), digits(6), f"{digits(3)} {digits(3)}"])
    number, prefix = digits(chance.choice([2, 3, 4, 4, 4, 4, 5, 5, 6, 7])), chance.choice(PREFIXES)
    named = [
        f"{prefix}{number}",
        f"{prefix}-{number}",
        f"{number}-{prefix[:2]}",
        f"{prefix}-202{digits(1)}-0{number[:3]}",
    ]
    return chance.choice(["", "", "#"]) + (chance.choice(named) if chance.random() < 0.3 else number)
