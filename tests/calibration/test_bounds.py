import pytest

from benchmarks.audit import TRAFFIC, Simulated, is_broken, is_proved
from bot.calibration import bounds
from bot.calibration.bounds import DayOfLabels

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("traffic", TRAFFIC)
def test_a_bot_just_over_its_budget_is_seldom_shown_as_within_it_and_a_good_one_usually_is(traffic):
    assert Simulated(0.052, traffic, errs_when_busy=True).falsely_within(150) <= 0.05
    assert Simulated(0.01, traffic).within_a_month(150, is_proved) > 0.5


def test_a_broken_budget_is_noticed_and_a_kept_one_is_left_alone():
    assert Simulated(0.15).within_a_month(150, is_broken) > 0.9
    assert Simulated(0.03).within_a_month(150, is_broken) < 0.02


def test_a_busy_day_with_few_labels_weighs_as_much_as_its_answers():
    quiet = [DayOfLabels(20, 5, 5)] * 40
    assert bounds.share_at_most(quiet) < 0.05 < 0.5 < bounds.share_at_most([*quiet, DayOfLabels(5000, 5, 4)])


def test_days_whose_every_answer_has_a_label_need_no_margin():
    assert bounds.share_at_most([DayOfLabels(4, 4, 4), DayOfLabels(1, 1, 0)]) == 0.2


@pytest.mark.parametrize("wrong", [0, 1, 3])
def test_the_labels_that_it_asks_for_are_about_enough(wrong):
    days = [DayOfLabels(50, 5, 5 - wrong), DayOfLabels(50, 5, 5)]
    more = -(-bounds.more_labels_for(days, 0.05) // 5)
    assert [is_proved(days + [DayOfLabels(50, 5, 5)] * count) for count in (more - 1, more)] == [False, True]
