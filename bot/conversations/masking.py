"""Take card numbers and passwords out of a message before it is stored or shown to anyone."""

import re

from bot.locales.refusals import CARD_REMOVED, SECRET_REMOVED

# A lookahead, so that "1042 4111 1111 1111 1111" is tried from each of its groups.
DIGITS = re.compile(r"(?<!\d)(?=(\d{13,19}|\d{4}([\s.-])\d{4}\2\d{4}\2\d{4}|\d{4}([\s.-])\d{6}\3\d{4,5})(?!\w))")
ISSUED = re.compile(r"(?:4\d|5\d|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:4\d|62|67)\d{17}")
"""The first digits and lengths of the cards in use. One in ten tracking numbers passes Luhn's check too."""
CARD = re.compile(r"\b(card|visa|mastercard|amex|credit|debit|cv[vc]2?|exp\w*y)\b", re.I)
OTHER_NUMBER = re.compile(
    r"\b(tracking|track|consignment|waybill|barcode|ean|upc|gtin|serial|imei|fedex|usps|dhl)"
    r"( (no|number|id|code|is|was|says|reads)\.?){0,3}\W{0,4}$",
    re.I,
)
"""A label that stands straight before a number."""
LABEL_REACH = 40
SECURITY_CODE = re.compile(r"\b(cv[vc]2?|security code|(?:my|card) pin(?: number)?)(\W{1,3}(?:is\s+)?)\d{3,4}\b", re.I)
PASSWORD = re.compile(
    r"\b(pass ?word|pass ?phrase|passcode|passw[or]?d|pswd|pwd|pword|p/?w(?=[:= ]+(?:is|was|for)\b|\s?[:=]))"
    r"(\s?[:=]\s*|(?: (?:for|on|to)(?: \w+){1,3}?)? (?:is|was):?\s+| (?=\S*\d))(\S+)",
    re.I,
)
NOT_PASSWORDS = frozenset(
    """not no wrong incorrect invalid correct right lost too still being getting working failing missing expired locked
    blocked rejected refused accepted changed reset saved forgotten stolen hacked compromised""".split()
)
"""A complaint such as "my password is not working" gives none away. Any other word is hidden."""


def mask(text: str) -> str:
    for number in reversed([match[1] for match in DIGITS.finditer(text) if _is_card(match[1], text, match.start())]):
        text = text.replace(number, CARD_REMOVED)
    text = SECURITY_CODE.sub(rf"\1\2{SECRET_REMOVED}", text)
    return PASSWORD.sub(_without_password, text)


def _without_password(found: re.Match[str]) -> str:
    is_a_complaint = found[3].lower().rstrip(".,!?") in NOT_PASSWORDS
    return found[0] if is_a_complaint else f"{found[1]}{found[2]}{SECRET_REMOVED}"


def _is_card(number: str, text: str, at: int) -> bool:
    digits = "".join(filter(str.isdigit, number))
    if not _passes_luhn(digits):
        return False
    before = text[max(at - LABEL_REACH, 0) : at]
    if CARD.search(before):
        return True
    is_labelled_otherwise = number.isdigit() and OTHER_NUMBER.search(before) and not CARD.search(text)
    return bool(ISSUED.fullmatch(digits)) and not is_labelled_otherwise


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number)]
    return (sum(digits[::2]) + sum(sum(divmod(digit * 2, 10)) for digit in digits[1::2])) % 10 == 0
