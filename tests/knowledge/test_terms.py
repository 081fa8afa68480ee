import pytest

from bot.knowledge.terms import suggested

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("text", "fee"),
    [
        ("We take $7 off your refund for the label.", 7),
        ("Returns are free on orders over $50.", None),
        ("Furniture has a restocking fee of $25.", None),
        ("A label costs $7. Furniture has a restocking fee of $25.", 7),
    ],
)
def test_only_the_fee_on_every_return_is_suggested(text, fee):
    assert suggested(text, "return_cost") == fee
