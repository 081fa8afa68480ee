import pytest

from bot.conversations.masking import mask


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("card 4111-1111-1111-1111 cvv 123", "card [card number removed] cvv [removed]"),
        ("order 1042 4111 1111 1111 1111", "order 1042 [card number removed]"),
        ("password for the site is Sun123ed", "password for the site is [removed]"),
        ("amex 3782 822463 10005", "amex [card number removed]"),
        ("my password is Mildred", "my password is [removed]"),
        ("the password was sterling.", "the password was [removed]"),
        ("No tracking yet. I paid with 4111111111111111", "No tracking yet. I paid with [card number removed]"),
        ("DHL: 5555 5555 5555 4444", "DHL: [card number removed]"),
        ("no tracking yet, my card is 4111111111111111", "no tracking yet, my card is [card number removed]"),
        ("5555555555554444", "[card number removed]"),
        ("my pw is tulip", "my pw is [removed]"),
        ("login ann, p/w: Tulip9", "login ann, p/w: [removed]"),
        ("the pass phrase was tulip", "the pass phrase was [removed]"),
        ("my card PIN is 4821", "my card PIN is [removed]"),
        ("my password is hunter2", "my password is [removed]"),
    ],
)
def test_secrets_are_removed(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "tracking 9400111899223197428490",
        "my password is not working",
        "my pin code is 560001",
        "my pin is bent",
        "order #1042",
        "it says 512345678901236",
        "4006381333932 is on the box",
        "tracking no. 4111111111111111",
        "my password is expired",
    ],
)
def test_what_only_looks_like_a_secret_is_kept(text):
    assert mask(text) == text
