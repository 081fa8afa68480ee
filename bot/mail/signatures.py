"""What stands around a mail's message: a greeting, a signature, a phone's footer and an employer's small print."""

import re
from itertools import dropwhile

from bot.core.text import EMAIL, is_thanks, words

GREETING = re.compile(
    r"(?i:hi|hello|hey|dear|good (?:morning|afternoon|evening|day))"
    r"(?: (?:there|team|all|sir|or|madam|everyone|support|customer|service|folks|[A-Z][a-z.]{0,20})){0,3},"
)
SIGN_OFFS = frozenset(
    """thanks thank thx ty cheers regards rgds best wishes sincerely faithfully truly grüße gruß danke cordialement
    merci saludos gracias groeten groet saluti grazie""".split()
)
AROUND_A_SIGN_OFF = frozenset(
    """you many much so very again in advance kind kindest warm warmest all the with and yours mit freundlichen viele
    liebe met vriendelijke cordiali""".split()
)
LONGEST_SIGNATURE = 30
"""In lines."""
FOOTER = re.compile(
    r"(sent (from|via|with|using)|get|envoy\w+ de\w*|von meinem|gesendet|enviado de\w*|verzonden|verstuurd|inviato da)"
    r" [^?,]{0,20}"
    r"\b(iphone|ipad|android|ios|samsung|galaxy|outlook|windows|smartphone|mobile|proton ?mail|yahoo mail|aol)\b"
    r"[^?,]{0,25}(\s?<?http\S+)?"
    r"|sent from my (cell ?)?(phone|tablet)\.?",
    re.I,
)
OF_A_RELAY = re.compile(
    r"(-- ?\n)?(You received this message because you are subscribed|This e-?mail was sent from a contact form)"
)
ABOUT_THE_MAIL = re.compile(r"\bthis (e?-?mail|message|communication|transmission)|registered (in|office)", re.I)
SMALL_PRINT = re.compile(
    r"\b(confidential|privileged|intended|addressee|recipient|in error|by mistake|delete|notify|sender|legal"
    r"|prohibited|virus|unauthori[sz]ed|disclos|liab|registered (?:in|office)|company (?:no|number))",
    re.I,
)
FEWEST_MARKS_OF_SMALL_PRINT = 3
COMPANY = re.compile(r"\||https?:|www\.|\b(ltd|llc|inc|gmbh|limited)\b", re.I)
STREET_OR_NUMBER = re.compile(r"^\d{1,5}\w?,? [^\W\d]|[^\W\d]{4} \d{1,4}\w?$|^\d{3,8}$", re.M)
ADDITION = re.compile(r"\?(\s|$)|^p\.? ?s\b|# ?\d|\border\b", re.I)


def message_in(text: str, name: str) -> str:
    """`name` is the sender's. Whatever may be part of the message stays."""
    first, *others = re.split(r"\n\s*\n", text.strip())
    paragraphs = [first, *(each for each in others if not _is_small_print(each))]
    first, *others = "\n\n".join(paragraphs).splitlines() or [""]
    lines = [first, *(line for line in others if not FOOTER.fullmatch(line.strip()))]
    if "".join(lines[1:]).strip() and GREETING.fullmatch(lines[0].strip()):
        lines = "\n".join(lines[1:]).strip().splitlines()
    tail = range(max(len(lines) - LONGEST_SIGNATURE, 1), len(lines))
    end = next((place for place in tail if _signs_off(lines[place], name)), len(lines))
    message = "\n".join(lines[:end]).strip()
    if message.endswith(":"):  # The name begins an address.
        return "\n".join(lines).strip()
    below = "\n".join(dropwhile(lambda line: not line.strip() or _signs_off(line, name), lines[end:]))
    return "\n\n".join(filter(None, [message, *_added(below, is_all=is_thanks(message))]))


def _added(below: str, *, is_all: bool) -> list[str]:
    """Of what follows the sign-off. With `is_all`, a mail would be taken for thanks without it."""
    is_a_companys = bool(COMPANY.search(below))
    rest = EMAIL.sub("", below)
    is_more_than_a_name = len(rest.split()) > 1 or rest.isupper()
    if not is_a_companys and (STREET_OR_NUMBER.search(below) or (is_all and is_more_than_a_name)):
        return [below.strip()]
    paragraphs = [each.splitlines() for each in below.split("\n\n")]
    if is_a_companys and len(paragraphs[0]) > 1 and _may_be_a_title(paragraphs[0][0]):
        paragraphs[0].pop(0)
    return ["\n".join(dropwhile(lambda line: not _is_a_sentence(line), lines)) for lines in paragraphs]


def _may_be_a_title(line: str) -> bool:
    is_personal = {"i", "my", "me", "it", "please"} & set(words(line))
    return not (is_personal or ADDITION.search(line) or line.rstrip().endswith((".", "!")))


def _is_a_sentence(line: str) -> bool:
    """A name, a title and a company are mostly in capitals."""
    first, *others = [word for word in line.split() if word[0].isalpha() and not re.search(r"[@/]|\.\w", word)] or [""]
    is_prose = sum(word[0].islower() for word in others) > len(others) / 2
    return bool(first and is_prose) or bool(ADDITION.search(line.strip()))


def _signs_off(line: str, name: str) -> bool:
    said = set(words(line)) - AROUND_A_SIGN_OFF
    is_one = bool(said) and said <= SIGN_OFFS | set(words(name)) and "?" not in line
    return is_one or line.strip() == "--"


def _is_small_print(paragraph: str) -> bool:
    marks = {mark.lower() for mark in SMALL_PRINT.findall(paragraph)}
    is_personal = "?" in paragraph or {"i", "my", "me"} & set(words(paragraph))
    is_legal = len(marks) >= FEWEST_MARKS_OF_SMALL_PRINT and ABOUT_THE_MAIL.search(paragraph) and not is_personal
    return bool(is_legal or OF_A_RELAY.match(paragraph))
