import pytest

from bot.signals.consistency import agreement
from bot.signals.grounding import ground


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("You have 30 days to return it.", "Returns are accepted for 30 days.", 1),
        ("You have 30 days to return it.", "You have 14 days to return it.", 0),
        ("Yes, it is dishwasher safe.", "No, it is not dishwasher safe.", 0),
    ],
)
def test_samples_agree_on_facts_and_not_on_wording(one, other, expected):
    assert agreement(one, [other]) == expected


def test_each_sentence_is_judged_by_itself():
    sentences = ground("It holds 14 oz. It costs $9. It glows purple. Great question!", ["The mug holds 14 oz."])
    assert [sentence.support for sentence in sentences] == [1, 0, 0, 1]
    assert sentences[1].invented == ("9",)
