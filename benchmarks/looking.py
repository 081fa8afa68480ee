"""Compare rules for looking again: never, the fixed one, and one fitted on the samples' disagreement.

python -m benchmarks.looking DATA
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from rich.progress import track
from sklearn.linear_model import LogisticRegression

from bot.answers import candidates, quoting
from bot.answers.vetoes import against_its_words
from training import suites

DISAGREEMENT = ("agreement", "semantic_entropy", "token_entropy", "estimate")


def outcome(case: suites.Case, look: candidates.Candidate) -> tuple[bool, bool, bool]:
    """Whether its draft is right, is sent and right, and is sent and wrong."""
    score, right = look.score, case.is_right(look.draft.text, look.draft.cited)
    sent = not (against_its_words(score) or score.doubt.forbids_answer) and case.shop.rule().answers(score.signals)
    return right, sent and right, sent and not right


def main(data: Path) -> None:
    """Every unclear question gets a second look, so that each rule can be replayed on the same results."""
    signals, folds, before, after = [], [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        for case in track(list(suites.load(data, Path(scratch))), "Looking twice"):
            knowledge = case.shop.knowledge
            found = knowledge.passages(case.question)
            first = quoting.quotation(case.question, found, knowledge.encoders)
            if first and first.score.confidence >= candidates.WITHIN_REACH and not first.score.is_clear:
                first = first.sample()
                signals.append([first.score.signals[name] for name in DISAGREEMENT])
                folds.append(case.fold)
                before.append(outcome(case, first))
                after.append(outcome(case, quoting.look_again(first, found, knowledge)))
    signals, folds, before, after = map(np.array, (signals, folds, before, after))

    # Too few second looks help to fit on that, so the fitted rule predicts a wrong first draft. It looks as often.
    fixed, doubt = signals[:, 0] < quoting.DISAGREEMENT, np.zeros(len(folds))
    for fold in range(suites.FOLDS):
        model = LogisticRegression().fit(signals[folds != fold], ~before[folds != fold, 0])
        doubt[folds == fold] = model.decision_function(signals[folds == fold])
    never = np.zeros_like(fixed)
    rules = {"never": never, "fixed": fixed, "fitted": doubt >= np.sort(doubt)[-fixed.sum()], "always": ~never}
    print(f"{len(folds)} unclear questions")
    for name, looks in rules.items():
        right, resolved, wrong = np.where(looks[:, None], after, before).sum(axis=0)
        print(f"{name}: {looks.sum()} second looks, {right} right drafts, {resolved} right answers, {wrong} wrong ones")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
