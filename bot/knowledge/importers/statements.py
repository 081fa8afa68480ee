"""Cut a paragraph into what can be quoted alone. A rule keeps its exception."""

import re
import textwrap

from bot.core.text import sentences

LONGEST_LINE = 420
# A sentence that starts like this qualifies the one before it, and either would mislead alone.
QUALIFIER = re.compile(
    r"(but|however|except|excludes?|excluding|unless|otherwise|though|although|after that|beyond that|anything "
    r"(later|else|over|after|heavier)|the (only |one )?exceptions?|if not|(this|that|it) (does not|doesn.t) "
    r"(apply|include|cover)|(this|that) (excludes|only applies|applies only))\b",
    re.I,
)


def statements(paragraph: str) -> list[str]:
    """A paragraph's sentences, joined where one cannot stand without its neighbour."""
    result: list[str] = []
    for sentence in sentences(paragraph):
        leads_in = bool(result) and len(result[-1]) < 80 and result[-1].endswith("?")
        exclaims = bool(result) and len(result[-1].split()) < 3 and result[-1].endswith("!")
        if result and (leads_in or exclaims or QUALIFIER.match(sentence)):
            result[-1] += " " + sentence
        else:
            result.append(sentence)
    return [piece for statement in result for piece in _quotable(statement)]


def _quotable(statement: str) -> list[str]:
    """Text that runs on without a full stop is cut at its semicolons or, failing that, between words."""
    if len(statement) <= 2 * LONGEST_LINE:
        return [statement]
    return [piece for part in statement.split("; ") for piece in textwrap.wrap(part, LONGEST_LINE)]
