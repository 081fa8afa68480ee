import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from bot.answers.signals.scorer import features
from bot.calibration import fitting, metrics
from bot.calibration.calibrator import NEVER, Calibrator, curve, shipped_calibrator
from bot.calibration.linear import Linear

EVIDENCE = {"answers": 0.9, "covered": 0.8, "support": 1, "invented": 0, "examined": 0.7, "near_miss": 0}


@pytest.mark.parametrize("signal", ["token_fact", "agreement"])
def test_a_missing_signal_counts_for_less_than_a_good_one_and_more_than_a_bad_one(signal):
    written = shipped_calibrator("written")
    good, missing, bad = (written.probability(features(EVIDENCE | {signal: value})) for value in (1.0, None, 0.0))
    assert good > missing > bad


def test_a_tighter_budget_never_lowers_the_threshold():
    thresholds = [shipped_calibrator("quoted").threshold_for(budget) for budget in (0.0, 0.02, 0.05, 0.2)]
    assert thresholds == sorted(set(thresholds), reverse=True)
    assert thresholds[0] == NEVER


def test_a_few_lucky_labels_do_not_excuse_low_scores():
    assert Calibrator((), curve([0.6] * 5, [True] * 5), "").threshold_for(0.05) > 0.9


def test_a_fit_follows_many_labels_and_stays_near_its_prior_with_few():
    chance = np.random.default_rng(0)
    rows = [{"x": x} for x in chance.normal(size=3000)]
    right = [chance.random() < Linear({"x": 2.5}, -1).probability(row) for row in rows]
    many, few = (fitting.fit(rows[:n], right[:n], Linear({"x": 1.0}, 0.0), 4) for n in (3000, 4))
    assert (many.weights["x"], many.bias) == pytest.approx((2.5, -1), abs=0.25)
    assert few.weights["x"] == pytest.approx(1, abs=0.3)


def test_auroc_counts_ties_as_scikit_learn_does():
    chance = np.random.default_rng(1)
    scores, right = chance.integers(5, size=200) / 4, chance.random(200) < 0.4
    assert metrics.auroc(scores, right) == pytest.approx(roc_auc_score(right, scores))
    assert metrics.resampled(metrics.auroc, [0.1, 0.9], [True, True]) is None


def test_calibration_error_on_a_worked_example():
    scores, right = np.array([1.0, 0.9, 0.9, 0.1]), np.array([True, True, False, False])
    assert metrics.calibration_error(scores, right) == pytest.approx((0.8 + 0.1) / 4)
