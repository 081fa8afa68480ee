import pytest

from bot.teaching.personal import names_given, strip


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("Hi Ada, yes, it folds flat.\n\nBest,\nTom", "Yes, it folds flat."),
        ("Good question, Ada! It folds flat. - Tom", "Good question! It folds flat."),
        ("Your order #1042 can be left with a neighbour.", "Your order can be left with a neighbour."),
        ("I wrote to ada@example.org and rang +1 (555) 010-4477.", "I wrote to [email] and rang [phone]."),
        ("It goes to 12 Mill Lane, Leeds LS1 4AP tomorrow.", "It goes to [address] tomorrow."),
        ("Track 1Z999AA10123456784 at https://post.example/t?id=7.", "Track [number] at [link]."),
        (
            "Hi Jo we ship on Mondays. Jo Doe's parcel is with Mrs Roe.",
            "We ship on Mondays. [name]'s parcel is with [name].",
        ),
        ("Hello not dishwasher safe. Hand wash it.", "Not dishwasher safe. Hand wash it."),
        ("Tell Lovelace that it folds.", "Tell [name] that it folds."),
        ("Write to help@shop.example. It holds 1,500 ml and costs $24.50.", None),
    ],
)
def test_personal_details_go_and_the_shops_own_stay(reply, kept):
    names = names_given(["Hello, my name is Ada Lovelace"])
    assert strip(reply, names, published="Contact help@shop.example") == (kept or reply)
