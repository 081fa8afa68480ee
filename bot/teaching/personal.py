"""Take one shopper's details out of a reply that is to be given to others."""

import re
from collections.abc import Iterable

from bot.core.text import EMAIL, STOPWORDS, words

GAP = re.compile(r"\[(name|email|phone|address|number|link|(card number )?removed)\]")
"""What is left where a detail was. An answer cannot be approved while it has one."""

_NAME = r"[^\W\d_a-z][^\W\d_]+(?:[ '-][^\W\d_a-z][^\W\d_]+){0,2}"
_HELLO = r"^\W*(?i:hi|hello|hey|dear|good (?:morning|afternoon|evening))\b"
GREETING = re.compile(rf"{_HELLO}(?: (?:M\w{{1,2}}\. )?{_NAME}| [a-z]+(?=[,!\n]))?[ ,!.:\n-]*")
TITLED = re.compile(rf"\b(?:Mrs?|Ms|Miss|Dr)\.? {_NAME}|\b{_NAME}(?='s (?:order|parcel|package|account|address))")
SIGN_OFF = re.compile(
    rf"(?:(?<=[.!?])\s|\n)\s{{0,4}}(?:(?i:(?:best|kind|warm)?\s?(?:regards|wishes)|best|thanks|cheers|sincerely)[,!]?\s+"
    rf"|[-\u2013\u2014]\s*){_NAME}\W*$"
)
ADDRESSED = re.compile(
    rf"(?i:\b(thanks|thank you|sorry|sure|yes|no|course|question|welcome|that)),\s{_NAME}(?=[.!?,]|$)"
)
INTRODUCED = re.compile(rf"(?i:my name(?:'s| is)) (\w+(?: {_NAME})?)|(?i:\bi'?m|\bi am|this is|\bit'?s) ({_NAME})")
ORDER = re.compile(r"\b(?:(your|my|the) )?order (?:(?:number|no\.?|id) )?(?:is )?#?[a-z]{0,4}-?\d{3,}\b", re.I)
DETAILS = {
    "link": re.compile(r"https?://\S*(?:\d{4}|[?=]|/orders?/|/account)\S*[\w/]"),
    "email": EMAIL,
    "address": re.compile(
        r"\b\d{1,5}[a-z]? (?:(?!days?\b|weeks?\b|hours?\b|to\b|in\b|the\b)[a-z]+ ){1,3}"
        r"(?:street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|drive|dr|court"
        r"|terrace|way|close|place)\b(?-i:,? (?:[A-Z]\w*|\d\w*))*"
        r"|(?-i:\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]{2} \d{5}\b)",
        re.I,
    ),
    "number": re.compile(r"#\d{3,}|\b(?=[A-Z]*\d)[A-Z\d]{10,}\b|(?<=ending in )\d{4}|(?<=ending )\d{4}"),
    "phone": re.compile(r"(?<![\w$€£])(?:\+|\()?\d(?:[ .()-]{0,2}\d){8,14}(?!\w)"),
}


def names_given(messages: Iterable[str]) -> set[str]:
    """The names that a conversation's messages introduce, or that their email addresses spell."""
    names: set[str] = set()
    for text in messages:
        names.update(word for match in INTRODUCED.finditer(text) for word in words(match[1] or match[2]))
        names.update(
            word for email in EMAIL.findall(text) for word in re.findall("[a-z]+", email.lower().split("@")[0])
        )
        if greeting := GREETING.match(text):
            names.update(words(greeting[0])[1:])
    common = STOPWORDS | {"order", "info", "shop", "mail", "team", "morning", "afternoon", "evening"}
    return {name for name in names if len(name) > 2} - common


def has_details(text: str) -> bool:
    return any(pattern.search(text) for pattern in (INTRODUCED, ORDER, *DETAILS.values()))


def strip(text: str, names: Iterable[str] = (), published: str = "") -> str:
    """`published` is the shop's own text: an email or phone number found there is the shop's, and stays."""
    text = SIGN_OFF.sub("", GREETING.sub("", re.sub(r"(\s)\s+", r"\1", text.strip().replace(" \n", "\n"))))
    text = TITLED.sub("[name]", text)
    text = ADDRESSED.sub(r"\1", ORDER.sub(lambda match: f"{match[1] or 'the'} order", text))
    for kind, pattern in DETAILS.items():
        for found in {match[0] for match in pattern.finditer(text) if match[0] not in published}:
            text = text.replace(found, f"[{kind}]")
    known = set(names)
    text = re.sub(r"(?<![\w@.\[])[^\W\d_]+(?![\w@\]])", lambda m: "[name]" if known & set(words(m[0])) else m[0], text)
    text = re.sub(r",\s\[name\](?=[.!?,]|$)|^\[name\],\s", "", re.sub(r"\[name\]( \[name\])+", "[name]", text))
    return (text[:1].upper() + text[1:]).strip()
