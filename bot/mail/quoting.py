"""Tell a mail's own lines from the history that it quotes."""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile

import quotequail

from bot.core.text import words

LONGEST_LINE, LONGEST_INTRODUCTION = 300, 5
HEADERS = re.compile(
    r"^(?:[_-]{5,80}\n{1,2})?\*{0,2}(?:From|De|Von|Da|Van|Från|Fra|Od) ?:.*\n(?:.*\n){0,8}?"
    r"\*{0,2}(?:Subject|Objet|Betreff|Oggetto|Onderwerp|Asunto|Assunto|Ämne|Emne|Temat) ?:",
    re.M,
)
"""Outlook begins its history with these, and no other mark."""
LINK = re.compile(r"https?://\S+|mailto:\S+")
CUT = "[Quoted text is left out here. See the original.]"


@dataclass(frozen=True)
class Divided:
    own: str
    shown: str
    """The same, with a mark wherever history stood."""
    history: str = ""


def divided(text: str) -> Divided:
    """Answers that are written between marked lines, or under them, are the mail's own."""
    lines = text.split("\n")
    start = _start_of_history(lines)
    introduction = lines[start : start + LONGEST_INTRODUCTION]
    end = next((start + place for place, line in enumerate(introduction) if line.startswith(">")), len(lines))
    own, shown, history = [], [], []
    for is_quoted, group in groupby(enumerate(lines), lambda each: start <= each[0] < end or each[1].startswith(">")):
        run = [line for _, line in group]
        history += run if is_quoted else []
        own += [] if is_quoted else run
        shown += [CUT] if is_quoted else run
    return Divided("\n".join(own).strip(), "\n".join(shown).strip(), "\n".join(history))


def typed_into(history: str, name: str, ours: list[str], theirs: list[str]) -> list[str]:
    """The lines that the sender has marked with their name, or has added to a copy of one of our letters."""
    lines = [line.lstrip("> ") for line in LINK.sub("", history).splitlines()]
    initials = "".join(word[0] for word in words(name))
    tags = tuple(f"[{each}]" for each in (*words(name)[:1], name.lower(), initials) if each)
    tagged = [line for line in lines if line.lower().startswith(tags)]
    copied, known = set(words(" ".join(ours))), set(words(" ".join([*ours, *theirs])))
    places = [place for place, line in enumerate(lines) if words(line) and set(words(line)) <= copied]
    if not places:
        return tagged
    within = [*lines[places[0] : places[-1]], *takewhile(str.strip, lines[places[-1] :])]
    added = [line for line in within if set(words(line)) - known and not _introduces(line)]
    return list(dict.fromkeys([*tagged, *added]))


def _introduces(line: str) -> bool:
    """As an older mail's headers do, or the line that says who wrote it."""
    return bool(re.search(r"<[^>]*@|\d:\d\d|:$|^\*{0,2}(From|To|Cc|Sent|Date|Subject)\b", line))


def _start_of_history(lines: list[str]) -> int:
    shortened = "\n".join(line[:LONGEST_LINE] for line in lines)  # The library's patterns are slow on long lines.
    blocks = quotequail.quote(shortened, quote_intro_line=True, limit=len(lines) + 1)
    marked = len(lines) - len(blocks[1][1].split("\n")) if len(blocks) > 1 else len(lines)
    headers = HEADERS.search(shortened)
    return min(marked, shortened.count("\n", 0, headers.start()) if headers else len(lines))
