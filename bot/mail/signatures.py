"""What stands around a mail's message: a greeting, a signature, a phone's footer and an employer's small print."""

import re
from itertools import dropwhile

from bot.core.text import EMAIL, is_thanks, words

GREETINGS = (["hi"], ["hello"], ["hey"], ["dear"], ["good"])
SIGN_OFFS = frozenset(
    """thanks thank you thx ty many much so very again in advance cheers regards rgds best kind kindest warm warmest
    wishes all the with and sincerely yours faithfully truly grüße gruß mit freundlichen viele liebe danke cordialement
    merci saludos gracias groeten met vriendelijke groet cordiali saluti grazie""".split()
)
MOST_WORDS_OF_A_GREETING = 4
LONGEST_SIGNATURE = 30
"""In lines."""
FOOTER = re.compile(
    r"(sent|get|envoy\w+|von meinem|gesendet|enviado|verzonden|verstuurd|inviato) [^?]{0,40}"
    r"\b(iphone|ipad|android|ios|samsung|galaxy|outlook|windows|smartphone|mobile|proton ?mail|yahoo mail|aol)\b"
    r"[^?,]{0,25}(\s?<?http\S+)?",
    re.I,
)
SMALL_PRINT = re.compile(
    r"\b(confidential|privileged|intended|addressee|recipient|in error|by mistake|delete|notify|sender|legal"
    r"|prohibited|virus|unauthori[sz]ed|disclos|liab|registered (?:in|office)|company (?:no|number))",
    re.I,
)
FEWEST_MARKS_OF_SMALL_PRINT = 3
BUSINESS = re.compile(r"\||https?:|www\.|\+\d|\d{3}[ .-]\d{4}\b|\b(ltd|llc|inc|gmbh|tel|phone|mobile)\b", re.I)
ADDITION = re.compile(r"\?(\s|$)|^p\.? ?s\b|# ?\d|\border\b", re.I)


def message_in(text: str, name: str) -> str:
    """`name` is the sender's. Whatever may be part of the message stays."""
    first, *others = re.split(r"\n\s*\n", text.strip())
    paragraphs = [first, *(each for each in others if not _is_small_print(each))]
    first, *others = "\n\n".join(paragraphs).splitlines() or [""]
    lines = [first, *(line for line in others if not FOOTER.fullmatch(line.strip()))]
    if "".join(lines[1:]).strip() and _is_a_greeting(lines[0]):
        lines = "\n".join(lines[1:]).strip().splitlines()
    tail = range(max(len(lines) - LONGEST_SIGNATURE, 1), len(lines))
    end = next((place for place in tail if _signs_off(lines[place], name)), len(lines))
    message = "\n".join(lines[:end]).strip()
    below = "\n".join(dropwhile(lambda line: not line.strip() or _signs_off(line, name), lines[end:]))
    return "\n\n".join(filter(None, [message, *_added(below, is_all=is_thanks(message))]))


def _added(below: str, *, is_all: bool) -> list[str]:
    """Of what follows the sign-off. With `is_all`, a mail would be taken for thanks without it."""
    is_a_business = bool(BUSINESS.search(below) or EMAIL.search(below))
    is_telling = any(map(str.isdigit, below)) or (is_all and len(below.split()) > 1)
    if is_telling and not is_a_business:  # It may be an address to deliver to.
        return [below.strip()]
    paragraphs = (each.splitlines() for each in below.split("\n\n"))
    return ["\n".join(dropwhile(lambda line: not _is_a_sentence(line), lines)) for lines in paragraphs]


def _is_a_sentence(line: str) -> bool:
    """A name, a title and a company are mostly in capitals."""
    first, *others = [word for word in line.split() if word[0].isalpha() and not re.search(r"[@/]|\.\w", word)] or [""]
    is_prose = sum(word[0].islower() for word in others) > len(others) / 2
    return bool(first and is_prose) or bool(ADDITION.search(line.strip()))


def _signs_off(line: str, name: str) -> bool:
    said = set(words(line))
    is_one = bool(said) and said <= SIGN_OFFS | set(words(name)) and "?" not in line
    return is_one or line.strip() == "--"


def _is_small_print(paragraph: str) -> bool:
    marks = {mark.lower() for mark in SMALL_PRINT.findall(paragraph)}
    is_personal = "?" in paragraph or {"i", "my", "me"} & set(words(paragraph))
    return len(marks) >= FEWEST_MARKS_OF_SMALL_PRINT and not is_personal


def _is_a_greeting(line: str) -> bool:
    said = words(line)
    return line.rstrip().endswith(",") and len(said) <= MOST_WORDS_OF_A_GREETING and said[:1] in GREETINGS
