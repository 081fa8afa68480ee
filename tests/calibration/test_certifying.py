import pytest

from benchmarks.certificate import certified_in
from bot.calibration import certifying
from bot.calibration.calibrator import Point


def test_a_bot_just_over_budget_is_seldom_certified():
    assert certified_in(1000, 0.051) <= 73


def test_a_bot_at_two_percent_is_usually_certified():
    assert certified_in(1000, 0.02) >= 700


def test_all_rounds_together_spend_no_more_than_alpha():
    assert sum(map(certifying.alpha_after, range(100))) == pytest.approx(certifying.ALPHA)


def test_the_bound_is_the_exact_binomial_one():
    # With nothing wrong in n, it is the p at which (1 - p) ** n equals alpha.
    assert certifying.upper_bound(0, 100, 0.05) == pytest.approx(1 - 0.05**0.01)
    assert certifying.upper_bound(0, 0, 0.05) == 1
    fewest = certifying.fewest_draws(0.05, 0.035)
    assert certifying.upper_bound(0, fewest, 0.035) <= 0.05 < certifying.upper_bound(0, fewest - 1, 0.035)


def test_testing_stops_at_the_first_failure_even_if_a_later_threshold_would_pass():
    draws = [(0.95, True)] * 100 + [(0.85, False)] * 4 + [(0.75, True)] * 900
    assert certifying.certify(draws, [0.7], 0.05, 0.035)[0]
    passed, result = certifying.certify(draws, [0.9, 0.8, 0.7], 0.05, 0.035)
    assert (passed, result.threshold, result.answers, result.wrong) == (True, 0.9, 100, 0)


def test_testing_starts_where_there_are_enough_answers_and_few_mistakes():
    curve = [Point(0.99, 0.05, 0.0), Point(0.9, 0.6, 0.01), Point(0.8, 0.8, 0.06), Point(0.5, 1.0, 0.2)]
    assert certifying.plan(curve, 0.05, 300, 0.035)[0] == [0.9, 0.8]
