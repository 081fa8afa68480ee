"""Which of an order's lines a request is for, from what each message named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from rapidfuzz.distance import OSA

from actions.stores import Line
from bot.core.text import STOPWORDS, singular, stem, words
from bot.knowledge.catalogue.versions import title_of
from bot.locales import requests
from bot.understanding.commands import ALL, Edit, Item, Wish

Picks = tuple[tuple[Item, ...], ...]


@dataclass(frozen=True)
class Picked:
    words: str
    """The shopper's own. Empty for a line that they took only as part of everything."""
    count: int | None


@dataclass
class Selection:
    lines: Sequence[Line]
    picked: dict[Line, Picked] = field(default_factory=dict)
    kept: dict[Line, str] = field(default_factory=dict)
    """The lines that the shopper has left out, with their words for each."""
    unmatched: list[Item] = field(default_factory=list)
    wishes: list[tuple[Line | None, Item]] = field(default_factory=list)
    """In the order in which they were said. One that has no line is for every picked line."""

    def wishes_for(self, line: Line) -> list[Item]:
        return [item for own, item in self.wishes if own in (line, None)]

    @property
    def uncounted(self) -> list[Line]:
        return [line for line, picked in self.picked.items() if picked.count is None and line.quantity > 1]

    @property
    def is_partial(self) -> bool:
        left = [line for line in self.lines if line.quantity]
        is_short = any(line not in self.picked or (self.picked[line].count or ALL) < line.quantity for line in left)
        return bool(self.kept or (self.picked and is_short))

    def quantity(self, line: Line) -> int:
        return min(self.picked[line].count or 1, line.quantity) or 1

    def in_words(self, *, is_proved: bool) -> str:
        """Until the shopper is proved, nothing from the order is said to them: only their own words."""
        if is_proved:
            named = [requests.line(line.name, self.quantity(line)) for line in self.picked]
            return requests.items(named, and_the_rest=False, left_out=[])
        named = [_counted(line, picked) for line, picked in self.picked.items() if picked.words]
        and_the_rest = len(named) < len(self.picked)
        return requests.items(named, and_the_rest=and_the_rest, left_out=list(self.kept.values()))

    def apply(self, items: Sequence[Item]) -> None:
        """One message's items. What it names replaces, or adds to, what was picked. What it keeps comes off last."""
        matched = []
        for item in items:
            is_named = item.words and item.edit is not Edit.EVERYTHING
            found = _match(item, self.lines) if is_named else self._in_a_wish(item)
            if found:
                matched.append((item, *found))
            elif is_named:
                self.unmatched.append(item)
                continue
            if item.has_a_wish:
                self.wishes.append((found[0] if found else None, item))
        if any(item.edit is Edit.ONLY for item, _, _ in matched):
            self.picked, self.kept = {}, {}
        elif any(item.edit is Edit.EVERYTHING for item in items):
            self.picked, self.kept = {line: Picked("", line.quantity) for line in self.lines if line.quantity}, {}
        for item, line, own in sorted(matched, key=lambda each: each[0].edit is Edit.KEEP):
            if item.edit is Edit.KEEP:
                self._keep(line, own, item.count)
            else:
                self._pick(line, own, _how_many(item))
        for item in items:
            if not item.words and item.count and _how_many(item):
                self._count(item.count)

    def _in_a_wish(self, item: Item) -> tuple[Line, str] | None:
        """A wish that was given for no item may name one itself."""
        named = [line for line in self.lines if is_named_in(item.wanted, line)]
        return (named[0], " ".join(["the", *_shared(item.wanted, named[0].name)])) if len(named) == 1 else None

    def _pick(self, line: Line, own: str, count: int | None) -> None:
        before = self.picked.get(line)
        self.kept.pop(line, None)
        if count or not before:
            self.picked[line] = Picked(own, count)
        elif before.words:
            self.picked[line] = Picked(own, before.count)

    def _keep(self, line: Line, own: str, count: int | None) -> None:
        asked = min(self.picked[line].count or ALL, line.quantity) if line in self.picked else 0
        if count and asked and count < line.quantity:
            self.picked[line] = Picked(own, min(asked, line.quantity - count))
        else:
            self.picked.pop(line, None)
            self.kept[line] = own

    def _count(self, count: int) -> None:
        """A bare count is for the line that was asked about or, failing that, the only one that has several."""
        several = [line for line, picked in self.picked.items() if line.quantity > 1 and picked.words]
        for line in self.uncounted[:1] or (several if len(several) == 1 else []):
            self.picked[line] = replace(self.picked[line], count=count)


def select(picks: Picks, lines: Sequence[Line]) -> Selection:
    selection = Selection(together(lines))
    if len(selection.lines) == 1:
        selection.picked[selection.lines[0]] = Picked(requests.WHAT_YOU_ORDERED, None)
    for items in picks:
        selection.apply([each for item in items for each in _each_by_itself(item, selection.lines)])
    return selection


def together(lines: Sequence[Line]) -> list[Line]:
    """No shopper can tell two lines of one name apart, so they count as one. An edit leaves empty lines behind."""
    merged: dict[str, Line] = {}
    for line in [line for line in lines if line.quantity] or lines:
        first = merged.get(line.name)
        merged[line.name] = replace(first, quantity=first.quantity + line.quantity) if first else line
    return list(merged.values())


def spread(merged: Line, quantity: int, lines: Sequence[Line]) -> Iterator[tuple[Line, int]]:
    """So many of a merged line, over the lines that it stands for. There is always one."""
    own = [line for line in lines if line.name == merged.name and line.quantity] or [merged]
    for line in own:
        yield line, (taken := quantity if line is own[-1] else min(quantity, line.quantity))
        if not (quantity := quantity - taken):
            return


def as_item(line: Line, edit: Edit = Edit.ADD, **details: Any) -> Item:
    return Item(words=line.name, line=line.id, edit=edit, **details)


def fit(said: str, line: Line) -> tuple[int, int]:
    """How many of these words are in the line's title, and how many in its whole name."""
    return len(_shared(said, title_of(line))), len(_shared(said, line.name))


def is_named_in(text: str, line: Line) -> bool:
    """By the last word of its title, which says what kind of thing it is."""
    return bool(_shared(text, title_of(line).rpartition(" ")[2]))


def _each_by_itself(item: Item, lines: Sequence[Line]) -> list[Item]:
    """An interpreter may give a list of names as one."""
    parts = [item.model_copy(update={"words": part}) for part in item.words.replace(",", " and ").split(" and ")]
    is_a_list = len({found[0] for part in parts if (found := _match(part, lines))}) == len(parts) > 1
    return parts if is_a_list and not item.in_english and all(line.name != item.words for line in lines) else [item]


def _how_many(item: Item) -> int | None:
    """A new quantity is not how many of the old ones the request is for."""
    return None if item.wish in (Wish.MORE, Wish.TOTAL) else item.count


def _counted(line: Line, picked: Picked) -> str:
    if line.quantity <= 1:
        return picked.words
    return requests.some_of(picked.words, picked.count if (picked.count or 0) <= line.quantity else None)


def _match(item: Item, lines: Sequence[Line]) -> tuple[Line, str] | None:
    """The line that shares most words with a name, and those words. With a tie, none."""
    said = item.in_english or item.words
    # Lines' ids repeat from order to order, and the order may have been corrected since. So the name must fit too.
    if exact := [line for line in lines if line.name == said and item.line in ("", line.id)]:
        return exact[0], item.words
    fits = {line: fit(said, line) for line in lines}
    best = [line for line in lines if fits[line] == max(fits.values())]
    if len(best) != 1 or all(word.isdigit() for word in _shared(said, best[0].name)):
        return None
    # A model's translation may hold words of the order that the shopper has not shown that they know.
    return best[0], item.words if item.in_english else " ".join(["the", *_shared(said, best[0].name)])


def _shared(said: str, name: str) -> list[str]:
    return [word for word in dict.fromkeys(words(said)) if word not in STOPWORDS and _is_in(word, words(name))]


def _is_in(word: str, name: list[str]) -> bool:
    """But for its ending, a missing space, or one slip of the keyboard in a longer word."""
    own = singular(word)
    for other in map(singular, [*name, *map("".join, pairwise(name))]):
        is_a_slip = min(len(own), len(other)) >= 5 and own[0] == other[0] and OSA.distance(own, other) == 1
        if stem(own) == stem(other) or is_a_slip:
            return True
    return False
