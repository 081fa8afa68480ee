"""Fit the probes that hear whether a parcel has not come.

python -m training.arrival
"""

import json
import tomllib
from dataclasses import asdict
from pathlib import Path

from bot.calibration.linear import FITTED
from bot.understanding.arrival import prompt
from bot.understanding.meaning import Arrival
from training import learners, remembering

PHRASES = Path(__file__).parent / "data" / "arrival.toml"


def fit() -> None:
    table = tomllib.loads(PHRASES.read_text("utf-8"))
    phrases = {phrase: label for label, lines in table.items() for phrase in lines.splitlines()}
    leanings = remembering.encoders().scholar().leanings([prompt(phrase) for phrase in phrases])
    origin = f"Fitted by training/arrival.py on {len(phrases)} phrases, model-written and model-labelled."
    for arrival in Arrival:
        rows = [learners.Row(0, each, label == arrival) for each, label in zip(leanings, phrases.values(), strict=True)]
        (FITTED / f"{arrival}.json").write_text(json.dumps(asdict(learners.probe(rows, origin))) + "\n")


if __name__ == "__main__":
    fit()
