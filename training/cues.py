"""Fit the probes that hear that a parcel has not come, that a request is taken back, or mere thanks.

python -m training.cues
"""

import json
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from bot.calibration.linear import FITTED
from bot.understanding import cues
from bot.understanding.meaning import Arrival
from training import learners, remembering

DATA = Path(__file__).parent / "data"


def fit() -> None:
    _fit("arrival.toml", cues.about_arrival, Arrival)
    _fit("withdrawal.toml", cues.about_withdrawal, ["withdraws"])
    _fit("acknowledgement.toml", cues.about_acknowledgement, ["acknowledges"])


def _fit(file: str, prompt: Callable[[str], str], labels: Iterable[str]) -> None:
    table = tomllib.loads((DATA / file).read_text("utf-8"))
    phrases = {phrase: label for label, lines in table.items() for phrase in lines.splitlines()}
    leanings = remembering.encoders().scholar().leanings([prompt(phrase) for phrase in phrases])
    origin = f"Fitted by training/cues.py on {len(phrases)} phrases, model-written and model-labelled."
    for wanted in labels:
        rows = [learners.Row(0, each, label == wanted) for each, label in zip(leanings, phrases.values(), strict=True)]
        (FITTED / f"{wanted}.json").write_text(json.dumps(asdict(learners.probe(rows, origin))) + "\n")


if __name__ == "__main__":
    fit()
