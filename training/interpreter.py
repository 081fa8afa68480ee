"""Train the local interpreter's model, as a low-rank change to a small encoder. Needs the `tune` extra.

python -m training.interpreter [DATA]

It goes on from the shipped weights. To start afresh, delete them first, and run it twice.
DATA holds the public sets. Without it, only the project's own examples are used.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from bot.core.text import terms
from training import examples, variations
from training.examples import BOT, GROUPS, HEADS, Example, LabelledLine

BASE = {
    "pretrained_model_name_or_path": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
LABELS = HEADS | {"label": [label for group in GROUPS.values() for label in group]}
RANK, RATE, BATCH, EPOCHS = 32, 2e-3, 32, 4
TUNING = BOT / "runtime" / "interpreter-tuning.npz"
WORDS = ("mark", "name", "joint")
"""The heads that label each word."""
SMOOTHING = 0.02
USUAL_FROM = 2


class Network(torch.nn.Module):
    """An encoder with one head for each set of labels."""

    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.tokenizer = AutoTokenizer.from_pretrained(**BASE)
        self.encoder = AutoModel.from_pretrained(**BASE, add_pooling_layer=False)
        targets = r".*layer\..*(query|key|value|dense)"
        inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=RANK, target_modules=targets), self.encoder)
        width = self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleDict({name: torch.nn.Linear(width, len(each)) for name, each in LABELS.items()})
        self.eval()  # Dropout would double the time on a CPU.

    def forward(self, batch: list[Example] | list[LabelledLine]) -> torch.Tensor:
        """The mean loss."""
        encodings, states, means = self._encode([each.context for each in batch], [each.text for each in batch])
        if isinstance(batch[0], LabelledLine):
            return self._loss_of_lines(batch, means) / len(batch)
        tokens = [each for pair in zip(batch, encodings, strict=True) for each in _token_labels(*pair)]
        of_words = (self._loss(head, states.flatten(0, 1), [each.get(head, ()) for each in tokens]) for head in WORDS)
        label = self._loss("label", means, [each.labels for each in batch])
        ask = self._loss("ask", means, [[each.ask] if each.ask else () for each in batch])
        subject = self._loss("subject", means, [each.subjects for each in batch])
        return (1.5 * label + ask + 1.5 * subject + sum(of_words) / 2) / len(batch)

    def start_subjects(self, taught: list[Example]) -> None:
        """Each subject's weights start as the direction of a few of its questions, which saves many steps."""
        with torch.no_grad():
            vectors = []
            for subject in LABELS["subject"]:
                texts = [each.text for each in taught if each.subjects == {subject} and not each.is_marked][:16]
                vectors.append(self._encode(["none"] * len(texts), texts)[2].mean(0))
            centred = torch.stack(vectors) - torch.stack(vectors).mean(0)
            self.heads["subject"].weight.copy_(torch.nn.functional.normalize(centred))

    def _encode(self, contexts: list[str], texts: list[str]) -> tuple[list, torch.Tensor, torch.Tensor]:
        inputs = self.tokenizer(contexts, texts, padding=True, return_tensors="pt")
        states = self.encoder(**inputs).last_hidden_state
        is_token = inputs["attention_mask"][..., None]
        return inputs.encodings, states, (states * is_token).sum(1) / is_token.sum(1)

    def _loss_of_lines(self, batch: list[LabelledLine], means: torch.Tensor) -> torch.Tensor:
        """A line may answer many subjects. Each that it answers must outscore "none", and "none" all the others."""
        scores = self.heads["subject"](means)
        answers = torch.tensor([[subject in line.subjects for subject in LABELS["subject"][1:]] for line in batch])
        odds = scores[:, 1:] - scores[:, :1]
        return torch.nn.functional.binary_cross_entropy_with_logits(odds, answers.float(), reduction="sum")

    def _loss(self, head: str, vectors: torch.Tensor, right: Sequence[Collection[str]]) -> torch.Tensor:
        """Cross-entropy, where any of a row's labels is right. A row that has none teaches nothing."""
        rows = [row for row, labels in enumerate(right) if labels]
        if not rows:
            return torch.zeros(())
        is_right = torch.tensor([[label in right[row] for label in LABELS[head]] for row in rows])
        chances = self.heads[head](vectors[rows]).log_softmax(-1)
        return -(chances.masked_fill(~is_right, -torch.inf).logsumexp(-1) + SMOOTHING * chances.mean(-1)).sum()

    def tuning(self) -> dict[str, torch.Tensor]:
        """The weights that are trained, by the names that the converter reads."""
        found = dict(self.heads.named_parameters("tags"))
        for at, layer in self.encoder.named_modules():
            if isinstance(layer, LoraLayer):
                found |= {f"{at}.up": layer.lora_B["default"].weight, f"{at}.down": layer.lora_A["default"].weight}
        return {name: weights.detach() for name, weights in found.items()}


def _token_labels(example: Example, encoding) -> list[dict[str, list[str]]]:
    at_character = [piece.mark for piece in example.pieces for _ in piece.text]
    starts = accumulate((len(piece.text) for piece in example.pieces), initial=0)
    openings = [start for start, piece in zip(starts, example.pieces, strict=False) if piece.opens_a_part]
    found = []
    for sequence, (start, _) in zip(encoding.sequence_ids, encoding.offsets, strict=True):
        labels = {}
        if sequence == 1:
            opens = bool(openings) and start >= openings[0]
            openings = openings[opens:]
            labels["joint"] = [LABELS["joint"][opens]]
            if example.is_marked or at_character[start] != "none":
                labels["name" if example.ask else "mark"] = [at_character[start]]
        found.append(labels)
    return found


def _batches(varied: list[Example] | list[LabelledLine], chance: random.Random) -> list[list]:
    """Of like length, so that little is padding."""
    ordered = sorted(varied, key=lambda each: len(each.text) + chance.uniform(0, 6))
    return [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]


def _epoch(taught: list[Example], lines: list[LabelledLine], chance: random.Random) -> list[list]:
    batches = _batches(variations.epoch(taught, chance), chance) + _batches(variations.lines(lines, chance), chance)
    return chance.sample(batches, len(batches))


def _train(model: Network, steps: list[list[Example]]) -> None:
    optimizer = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], lr=RATE)
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 20, len(steps))
    lately = 0.0
    for number, batch in enumerate(steps, 1):
        loss = model(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        lately += (loss.item() - lately) / min(number, 40)
        print(f"\rStep {number} of {len(steps)}, loss {lately:.3f}", end="", file=sys.stderr)


def _usual_words(taught: list[Example]) -> dict[str, dict[str, list[str]]]:
    """For each thing that can be asked, and each subject, the unmarked stems that several of its examples have."""
    asks: dict[str, Counter[str]] = defaultdict(Counter)
    subjects: dict[str, Counter[str]] = defaultdict(Counter)
    for example in taught:
        stems = set(terms(" ".join(each.text for each in example.pieces if each.mark == "none")))
        if example.ask and example.is_marked:
            asks[example.ask].update(stems)
        if len(example.subjects) == 1 and "none" not in example.subjects:
            subjects[min(example.subjects)].update(stems)
    return {
        kind: {name: sorted(word for word in own if own[word] >= USUAL_FROM) for name, own in counts.items()}
        for kind, counts in {"asks": asks, "subjects": subjects}.items()
    }


def main(public: Path | None) -> None:
    chance, taught, model = random.Random(0), examples.taught(public), Network()
    if TUNING.exists():
        with np.load(TUNING) as shipped:
            for name, weights in model.tuning().items():
                weights.copy_(torch.from_numpy(shipped[name]))
    else:
        model.start_subjects(taught)
    lines = list(examples.lines())
    _train(model, [batch for _ in range(EPOCHS) for batch in _epoch(taught, lines, chance)])
    np.savez(TUNING, **{name: weights.half().numpy() for name, weights in model.tuning().items()})
    (BOT / "runtime" / "usual-words.json").write_text(json.dumps(_usual_words(taught)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
