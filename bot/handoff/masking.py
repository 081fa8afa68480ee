"""Take card numbers and passwords out of a message before it is stored or shown to anyone."""

import re

# A lookahead, so that "1042 4111 1111 1111 1111" is tried from each of its groups.
DIGITS = re.compile(r"(?<!\d)(?=(\d{13,19}|\d{4}([\s.-])\d{4}\2\d{4}\2\d{4}|\d{4}([\s.-])\d{6}\3\d{4,5})(?!\w))")
SECURITY_CODE = re.compile(r"\b(cv[vc]2?|security code)(\W{1,3}(?:is\s+)?)\d{3,4}\b", re.I)
PASSWORD = re.compile(
    r"\b(password|passcode|passwd|pwd)(\s?[:=]\s*|(?: (?:for|on|to)(?: \w+){1,3}?)? (?:is|was):?\s+| (?=\S*\d))(\S+)",
    re.I,
)
# "My password is not working" gives none away.
NOT_A_PASSWORD = re.compile(r"(not|no|wrong|incorrect|invalid|correct|right|lost|too|still|[a-z]+(ed|ing))\W*", re.I)


def mask(text: str) -> str:
    for number in reversed([match[1] for match in DIGITS.finditer(text) if _is_card(match[1])]):
        text = text.replace(number, "[card number removed]")
    text = SECURITY_CODE.sub(r"\1\2[removed]", text)
    return PASSWORD.sub(lambda m: m[0] if NOT_A_PASSWORD.fullmatch(m[3]) else f"{m[1]}{m[2]}[removed]", text)


def _is_card(number: str) -> bool:
    """Luhn's check, which nine in ten tracking and part numbers fail."""
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    total = sum(digits[::2]) + sum(sum(divmod(digit * 2, 10)) for digit in digits[1::2])
    return digits[-1] in range(2, 7) and total % 10 == 0
