import pytest

from bot.knowledge.conflicts import disagree
from bot.knowledge.sources import Source, SourceKind
from bot.runtime import SHIPPED


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Shipping is free on orders over $50.", "Spend $75 and shipping is free.", True),
        ("The warranty lasts two years.", "Everything has a 12-month warranty.", True),
        ("We ship to Norway.", "We do not ship to Norway.", True),
        ("You have 14 days to return an item.", "Items can be returned within 2 weeks.", False),
        ("Gift wrap costs $4.", "Return labels cost $7.", False),
        ("We ship to Norway.", "We do not ship to Brazil.", False),
    ],
)
def test_sources_disagree_only_on_the_same_subject(one, other, expected):
    assert (
        disagree(Source(SourceKind.PAGE, "One", "", one), Source(SourceKind.PAGE, "Other", "", other), SHIPPED)
        is expected
    )
