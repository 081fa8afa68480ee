"""Fit the local judges of a reply that a model wrote, here or elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bot.answers.signals import examination
from bot.calibration import fitting
from bot.calibration.calibrator import Calibrator, curve, shipped_calibrator
from bot.calibration.linear import Linear
from bot.core.profile import BUDGET
from bot.core.text import fold
from bot.knowledge.questions import Query
from bot.runtime import SHIPPED
from bot.trust.signals import features
from bot.turn.check_request import Check
from bot.turn.text_check import as_draft, check_text, is_short_reply
from training import learners
from training.figures import quality
from training.folds import Folds, save
from training.learners import Row
from training.suites import FOLDS, OWN, fold_of, lines_of

# Where a weight starts above zero, the replies have too few cases to learn it from.
PRIOR = Linear(
    {"examined": 0.5, "answers": 0.3, "covered": 0, "near_miss": 1, "verdict": 2, "support": 3, "invented": 1}, -5
)
OPTIONAL = {"token_fact": 2.0, "agreement": 2.0}
TYPICAL = 0.7
"""Of an optional signal, the value at which it starts out by changing nothing."""
SHRINKAGE = 2.0
RIGHT_COUNTS_FOR = 3
"""Most of the own replies are wrong on purpose. The threshold is set for a writer who is usually right."""


@dataclass(frozen=True)
class Written:
    suite: str
    fold: int
    check: Check
    right: bool


def load(data: Path | None) -> Iterator[Written]:
    """The project's own replies, right and subtly wrong, and any in `data` that a small model really wrote."""
    own = lines_of(OWN / "drafts.jsonl")
    shops = sorted({each["shop"] for each in own})
    yield from (Written("drafts", shops.index(each["shop"]) % FOLDS, Check(**each), each["right"]) for each in own)
    recorded = data and data / "replies/cases.jsonl"
    for each in lines_of(recorded) if recorded and recorded.exists() else []:
        yield Written("replies", fold_of(each["sources"][0]), Check(**each), each["right"])


def fit(replies: Sequence[Written], folds: Folds, origin: str) -> None:
    replies = [reply for reply in replies if is_short_reply(reply.check)]
    folds.fit("examining", lambda seen: vars(learners.probe(seen, origin)), folds.run("Examining", _leanings, replies))

    def calibrator(seen: list[Row]) -> dict:
        return Calibrator(_models(seen), shipped_calibrator("written").curve, origin).as_json()

    rows = folds.run("Scoring", _signals, replies)
    folds.fit("written", calibrator, rows)
    scores = np.array(folds.run("Weighing", lambda row: shipped_calibrator("written").probability(row.features), rows))
    right, is_own = np.array([row.right for row in rows]), np.array([row.suite == "drafts" for row in rows])
    counts = is_own * np.where(right, RIGHT_COUNTS_FOR, 1)
    fitted = replace(shipped_calibrator("written"), curve=curve(scores.repeat(counts), right.repeat(counts)))
    save("written", fitted.as_json())

    threshold = fitted.threshold_for(BUDGET)
    print(f"Written drafts are sent from {threshold}")
    for suite in dict.fromkeys(row.suite for row in rows):
        own, passes = np.array([row.suite == suite for row in rows]), scores >= threshold
        passed = f"right passed {passes[own & right].mean():.3f}, wrong passed {passes[own & ~right].mean():.3f}"
        print(f"{suite}: {quality(scores[own], right[own])}, {passed}")


def _leanings(reply: Written) -> Row:
    asked = fold(reply.check.question or "").strip()
    prompt = examination.prompt(as_draft(reply.check), Query(asked, asked))
    return Row(reply.fold, SHIPPED.large_model().leanings([prompt])[0], reply.right)


def _signals(reply: Written) -> Row:
    return Row(reply.fold, features(check_text(reply.check).signals), reply.right, reply.suite)


def _models(rows: Sequence[Row]) -> tuple[Linear, ...]:
    evidence = fitting.fit([row.features for row in rows], [row.right for row in rows], PRIOR, SHRINKAGE)
    recorded = [row for row in rows if row.suite == "replies"]
    return evidence, *(_with(evidence, names, recorded) for names in (["token_fact"], ["agreement"], [*OPTIONAL]))


def _with(evidence: Linear, names: list[str], recorded: Sequence[Row]) -> Linear:
    """Logprobs and samples come with a small model's replies, so all the weights move towards those."""
    added = {name: OPTIONAL[name] for name in names}
    prior = Linear(evidence.weights | added, evidence.bias - TYPICAL * sum(added.values()))
    if not recorded:
        return prior
    return fitting.fit([row.features for row in recorded], [row.right for row in recorded], prior, SHRINKAGE / 2)
