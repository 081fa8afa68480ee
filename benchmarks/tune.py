"""Teach a cross-encoder what answers a shopper's question, as a low-rank change to its weights. Needs the `tune` extra.

python benchmarks/tune.py DATA REPOSITORY REVISION EPOCHS OUT.npz
"""

import csv
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from peft.tuners.lora import LoraLayer
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

RANK = 4
WRONG_ATTRIBUTES = 3
"""How many of a question's many irrelevant attributes are shown in each epoch."""
QUESTIONS_IN_A_STEP = 3


def flattened(candidate: str) -> str:
    """`item_weight: { unit:pounds, value:2 }` as a shop would write it."""
    if "{" not in candidate:
        return candidate
    name, _, rest = candidate.partition(":")
    rest = re.sub(r'\bvalue:|[{}\[\]"]', " ", rest).replace(":", " ")
    return re.sub(r"\s+(?=,)", "", " ".join(f"{name}: {rest}".replace("_", " ").split()))


def questions(data: Path) -> list[tuple[str, list[str], list[str], int]]:
    """Each question, with its right and wrong passages, and how many of the wrong ones to show."""
    found = []
    for name, shown in (("more-attributes.csv", WRONG_ATTRIBUTES), ("more-mixed.csv", 99)):
        passages = defaultdict(lambda: ([], []))
        with (data / "listings" / name).open(newline="") as file:
            for row in csv.DictReader(file):
                passages[row["qid"], row["question"]][row["label"] == "0"].append(flattened(row["candidate"]))
        found += [(question, right, wrong, shown) for (_, question), (right, wrong) in passages.items()]
    return found


def main(data: Path, repository: str, revision: str, epochs: int, out: Path) -> None:
    torch.manual_seed(0)
    chance = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(repository, revision=revision)
    base = AutoModelForSequenceClassification.from_pretrained(repository, revision=revision)
    layers = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=["query", "key", "value", "dense"])
    model, asked = get_peft_model(base, layers).eval(), questions(data)  # Dropout would double the time on a CPU.
    steps = epochs * -(-len(asked) // QUESTIONS_IN_A_STEP)
    optimizer = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], lr=7e-4)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 20, steps)

    for epoch in range(epochs):
        chance.shuffle(asked)
        for number, (question, right, wrong, shown) in enumerate(asked, 1):
            passages = right + chance.sample(wrong, min(shown, len(wrong)))
            inputs = tokenizer([question] * len(passages), passages, padding=True, truncation=True, max_length=72)
            odds = model(**inputs.convert_to_tensors("pt")).logits[:, 0]
            labels = (torch.arange(len(passages)) < len(right)).float()
            loss = torch.nn.functional.binary_cross_entropy_with_logits(odds, labels)
            if right:
                loss = loss + (odds.logsumexp(0) - odds[: len(right)].logsumexp(0)) / 2
            loss.backward()
            if number % QUESTIONS_IN_A_STEP == 0 or number == len(asked):
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
            print(f"\rEpoch {epoch + 1}: {number} of {len(asked)}", end="", file=sys.stderr)

    changes = {}
    for name, layer in base.named_modules():
        if isinstance(layer, LoraLayer):
            changes[f"{name}.up"] = layer.lora_B["default"].weight * layer.scaling["default"]
            changes[f"{name}.down"] = layer.lora_A["default"].weight
    np.savez(out, **{name: matrix.detach().half().numpy() for name, matrix in changes.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3], int(sys.argv[4]), Path(sys.argv[5]))
