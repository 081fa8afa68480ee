"""How well the local interpreter's model reads messages that it was never trained on.

python -m benchmarks.interpreter
"""

import random
from collections import defaultdict
from statistics import fmean

from bot import runtime
from bot.core.text import terms
from bot.runtime.message_model import GROUPS
from bot.understanding.local import labels, parts
from bot.understanding.local.details import NAMES_AN_ITEM, details_in
from bot.understanding.situation import Situation, Slot
from training import examples, variations
from training.examples import DATA, Example


def marks(example: Example) -> dict[str, bool]:
    """Whether each thing that its labels say was read rightly."""
    prediction = runtime.message_model().read(example.text, example.context)
    situation = Situation(example.text, awaited=None if example.context in ("none", "filed") else Slot(example.context))
    label, _ = labels.label_of(prediction, situation)
    if example.ask:
        found = {"what a question asks": prediction.asking.asks == example.ask}
        return found | ({"a question's topic": label in example.labels} if example.is_in("question") else {})
    count = 1 + sum(piece.opens_a_part for piece in example.pieces)
    found = {"several parts" if count > 1 else "one part": len(parts.split(example.text, prediction)) == count}
    if example.labels:
        group = next((name for name in ("question", "tracking", "person") if example.is_in(name)), None)
        found["command"] = label in (GROUPS[group] if group else example.labels)
    if example.is_marked:
        read = details_in(example.text, prediction.words, situation)
        order = next((piece.text.lstrip("#") for piece in example.pieces if piece.mark == "order"), "")
        items = [(piece.mark, terms(piece.text)) for piece in example.pieces if piece.mark in NAMES_AN_ITEM]
        ours = [(item.edit, terms(item.words)) for item in read.items if item.words and item.edit in NAMES_AN_ITEM]
        if order or read.order_number:
            found["order number"] = read.order_number == order
        if items or ours:
            found["items and what to do with each"] = ours == items
    return found


def main() -> None:
    chance, results = random.Random(0), defaultdict(list)
    held_out = [
        *examples.messages(DATA / "messages/held-out.txt"),
        *examples.questions(DATA / "questions/held-out.txt"),
    ]
    for example in held_out:
        for name, is_right in marks(variations.filled(example, chance)).items():
            results[name].append(is_right)
    for name, flags in results.items():
        print(f"{name}: {fmean(flags):.3f} of {len(flags)}")


if __name__ == "__main__":
    main()
