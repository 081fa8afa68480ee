"""Fit the search ranker, the local reader and its calibrator, and print their cross-validated figures.

python -m benchmarks.fit DATA
"""

import json
import sys
import tempfile
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from rich.progress import track
from scipy.special import softmax
from sklearn.metrics import roc_auc_score

from benchmarks import suites
from benchmarks.ranking import Group, fit, held_out
from bot.calibration.linear import FITTED, logit, sigmoid
from bot.knowledge.ranking import features
from bot.knowledge.reading import reading
from bot.llm.local import worth_reading
from bot.turn.policy import ANSWER_FROM

ORIGIN = (
    "Fitted by benchmarks/fit.py on {count} questions: ePQA's, labelled by its annotators, "
    "and three shops' model-written, model-labelled ones."
)


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cases, questions, sources, searched = [], [], [], []
        for case in track(list(suites.load(data, Path(scratch))), "Searching"):
            inquiry, knowledge = case.inquiry, case.shop.knowledge
            question = knowledge.understand(inquiry.message, inquiry.page, inquiry.history)
            if candidates := knowledge.retrieve(question):
                subject = question.products[0].handle if question.products else inquiry.message
                fold = suites.fold_of(case.labels.get("subject", subject))
                right = [case.is_answered_by(candidate.source.quote) for candidate in candidates]
                cases.append(case)
                questions.append(question)
                sources.append([candidate.source for candidate in candidates])
                searched.append(Group(fold, features(knowledge.index(), question, candidates), right))

    # Each stage learns from the held-out scores of the stage before, as it will meet them in a new shop.
    read = []
    stage = list(zip(cases, questions, sources, searched, held_out(searched), strict=True))
    for case, question, found, group, odds in track(stage, "Reading"):
        best = worth_reading([replace(found[i], relevance=sigmoid(odds[i])) for i in np.argsort(-odds)])
        right = [case.is_answered_by(source.quote) for source in best]
        read.append(Group(group.fold, reading(question.text, question.about_it, best), right))

    chosen = []
    for group, odds in zip(read, held_out(read), strict=True):
        signals = {"answers_odds": float(odds.max()), "token_min_odds": logit(softmax([0, *odds])[1:].max())}
        chosen.append(Group(group.fold, [signals], [group.right[odds.argmax()]]))

    for name, groups in {"search": searched, "reader": read, "quoted": chosen}.items():
        model = fit(groups, ORIGIN.format(count=len(groups)))
        (FITTED / f"{name}.json").write_text(json.dumps(asdict(model), indent=2) + "\n")
    report(cases, np.array([g.right[0] for g in chosen]), np.array([sigmoid(odds[0]) for odds in held_out(chosen)]))


def report(cases: list[suites.Case], right: np.ndarray, confidence: np.ndarray) -> None:
    answerable, sent = np.array([case.answerable for case in cases]), confidence >= ANSWER_FROM
    for suite in dict.fromkeys(case.suite for case in cases):
        own = np.array([case.suite == suite for case in cases])
        print(
            f"{suite}: first source right {right[own & answerable].mean():.3f}, "
            f"AUROC {roc_auc_score(right[own], confidence[own]):.3f}, "
            f"resolved {(right & sent)[own & answerable].mean():.3f}, wrong answers {1 - right[own & sent].mean():.3f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
