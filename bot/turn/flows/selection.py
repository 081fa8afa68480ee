"""Which of an order's lines a request is for, from what each message named."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA

from actions.stores import Line
from bot.core.text import STOPWORDS, singular, stem, words
from bot.locales import requests
from bot.understanding.commands import ALL, Edit, Item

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
            if item.edit is Edit.EVERYTHING or not item.words:
                continue
            if found := _match(item, self.lines):
                matched.append((item, *found))
            else:
                self.unmatched.append(item)
        if any(item.edit is Edit.ONLY for item, _, _ in matched):
            self.picked, self.kept = {}, {}
        elif any(item.edit is Edit.EVERYTHING for item in items):
            self.picked, self.kept = {line: Picked("", line.quantity) for line in self.lines if line.quantity}, {}
        for item, line, own in sorted(matched, key=lambda each: each[0].edit is Edit.KEEP):
            if item.edit is Edit.KEEP:
                self._keep(line, own, item.count)
            else:
                self._pick(line, own, item.count)
        for item in items:
            if not item.words and item.count:
                self._count(item.count)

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
    selection = Selection(lines)
    if len(lines) == 1:
        selection.picked[lines[0]] = Picked(requests.WHAT_YOU_ORDERED, None)
    for items in picks:
        selection.apply(items)
    return selection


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
    telling = [word for word in words(said) if word not in STOPWORDS]
    shared = {line: [word for word in telling if _is_in(word, words(line.name))] for line in lines}
    most = max(map(len, shared.values()), default=0)
    best = [line for line in lines if len(shared[line]) == most]
    if len(best) != 1 or all(word.isdigit() for word in shared[best[0]]):
        return None
    # A model's translation may hold words of the order that the shopper has not shown that they know.
    return best[0], item.words if item.in_english else " ".join(["the", *shared[best[0]]])


def _is_in(word: str, name: list[str]) -> bool:
    """But for its ending, or for one slip of the keyboard in a longer word."""
    own = singular(word)
    for other in map(singular, name):
        is_a_slip = min(len(own), len(other)) >= 5 and own[0] == other[0] and OSA.distance(own, other) == 1
        if stem(own) == stem(other) or is_a_slip:
            return True
    return False
