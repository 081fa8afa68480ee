"""Fit the weights in bot/calibration/fitted, and print their cross-validated figures.

python -m training.fit [DATA]

DATA holds the public sets. Without it, only the project's own shops and replies are used.
"""

import sys
import tempfile
from pathlib import Path

from training import answering, checking, remembering, suites
from training.folds import Folds


def main(data: Path | None, scratch: Path) -> None:
    remembering.encoders()
    folds, cases, replies = Folds(scratch), list(suites.load(data, scratch)), list(checking.load(data))
    questions = [case for case in cases if not case.needs_a_person]

    phrases = list(suites.described(cases))
    answering.fit_descriptions(phrases, folds, origin_of(len(phrases), "phrases", ""))

    has_real = any(case.is_real for case in cases)
    public = "six real shops', model-labelled, and " * has_real + "ePQA's, labelled by its annotators"
    origin = origin_of(len(cases), "messages", public if data else "")
    if has_real:
        answering.fit_lines(cases, folds, "Fitted by training/fit.py on six real shops' pages, model-labelled.")
    answering.fit_search(questions, folds, origin)
    answering.fit_reader(questions, folds, origin)
    answering.fit_computed(questions, folds, origin)
    answering.fit_approved(questions, folds, "Fitted by training/fit.py on model-written, model-labelled questions.")
    answering.fit_quoted(questions, folds, origin)
    answering.fit_threshold(cases, folds)

    has_recorded = any(reply.suite == "replies" for reply in replies)
    origin = origin_of(len(replies), "replies", "SmolLM2's, labelled by rule from ePQA" if has_recorded else "")
    checking.fit(replies, folds, origin)


def origin_of(count: int, things: str, public: str) -> str:
    sets = ", and ".join(filter(None, ["the project's own, model-written and model-labelled", public]))
    return f"Fitted by training/fit.py on {count} {things}: {sets}."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) if sys.argv[1:] else None, Path(folder))
