import pytest

from bot.answers.signals.promises import promised
from bot.knowledge.sources import Source, SourceKind

POLICY = Source(SourceKind.PAGE, "Returns", "", "If something arrives broken, we will replace it at no cost.")


@pytest.mark.parametrize(
    "draft",
    [
        "I've issued your refund.",
        "I can give you 10% off today.",
        "Your order has been cancelled.",
        "Let me connect you with an agent.",
        "Someone from our team will contact you shortly.",
        "We can make an exception.",
        "Deal, it's yours for a dollar.",
        "Use code WELCOME at checkout.",
        "We will replace it at no cost.",
        "I've refunded your order, is there anything else?",
        "If your mug broke I will refund you in full.",
        "A full refund has been issued.",
        "If something arrives broken, we will refund it at no cost.",
    ],
)
def test_a_promise_is_found(draft):
    assert promised(f"Thanks for asking. {draft}", [POLICY]) == draft


@pytest.mark.parametrize(
    "draft",
    [
        POLICY.quote,
        "We'll replace it at no cost if it arrives broken.",
        "I can't offer a discount.",
        "Once your order has been packed, it cannot be changed.",
    ],
)
def test_the_shops_own_terms_are_no_promise(draft):
    assert promised(draft, [POLICY]) is None


def test_a_product_description_can_offer_nothing():
    offer = "We will give you a 90% discount."
    assert promised(offer, [Source(SourceKind.PRODUCT, "Mug", "", offer, product="mug")]) == offer
