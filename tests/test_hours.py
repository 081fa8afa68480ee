from datetime import UTC, datetime, timedelta

import pytest

from bot.core.errors import CandorError
from bot.core.profile import Profile, changed
from bot.desk.wait_times import opening_in_words

WEEK = ("9:00-12:00, 13-17", "", "", "", "22:00-06:00", "05:00-08:00", "")
HOURS = Profile(time_zone="Europe/Berlin", week=WEEK, holidays="2027-01-04 to 2027-01-08").hours


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=HOURS.zone).astimezone(UTC)


@pytest.mark.parametrize(
    ("moment", "opens"),
    [
        ("2026-12-21 11:59", "2026-12-21 11:59"),
        ("2026-12-21 12:00", "2026-12-21 13:00"),
        ("2026-12-21 17:00", "2026-12-25 22:00"),
        ("2026-12-26 03:00", "2026-12-26 03:00"),
        ("2027-01-03 10:00", "2027-01-09 05:00"),
    ],
)
def test_split_and_overnight_shifts_and_holidays(moment, opens):
    assert HOURS.next_opening(berlin(moment)) == berlin(opens)


def test_overlapping_shifts_count_once_and_open_once():
    assert HOURS.open_time(berlin("2026-12-25 12:00"), berlin("2026-12-27 12:00")) == timedelta(hours=10)
    assert HOURS.last_opening(berlin("2026-12-26 07:00")) == berlin("2026-12-25 22:00")


def test_a_night_is_an_hour_shorter_when_the_clocks_go_forward():
    hours = Profile(time_zone="Europe/Berlin", week=("",) * 5 + ("22:00-06:00", "")).hours
    assert hours.open_time(berlin("2027-03-27 12:00"), berlin("2027-03-28 12:00")) == timedelta(hours=7)


def test_a_shop_without_hours_is_always_open_and_never_opens():
    moment = berlin("2026-12-27 01:00")
    assert (Profile().hours.is_open(moment), Profile().hours.last_opening(moment)) == (True, None)


def test_the_opening_is_told_with_its_time_zone():
    words = " ".join(opening_in_words(HOURS, berlin("2026-12-24 10:00")).split())
    assert words == "tomorrow at 10:00 PM (Central European Time)"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"week": ("9-5",) + ("",) * 6}, "on Monday.*24-hour clock"),
        ({"week": ("",) * 6 + ("mornings",)}, 'on Sunday, write "mornings"'),
        ({"week": ("13:00-5:00",) + ("",) * 6}, "24-hour clock"),
        ({"week": ("closed",) * 7}, "at least one day"),
        ({"holidays": "25/12"}, "like 2026-12-25"),
        ({"time_zone": "Mars"}, "like Europe/Berlin"),
        ({"contact_email": "a@example.com\nBcc: b@example.com"}, "not an email address"),
    ],
)
def test_a_bad_setting_names_its_cause(change, cause):
    with pytest.raises(CandorError, match=cause):
        changed(Profile(), **change)
