"""Tell a mail's own lines from the history that it quotes."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

import quotequail

from bot.core.text import words
from bot.mail import signatures

LONGEST_LINE, LONGEST_INTRODUCTION = 300, 5
HEADERS = re.compile(
    r"^(?:[_-]{5,80}\n{1,2})?\*{0,2}(?:From|De|Von|Da|Van|Från|Fra|Od) ?:.*\n(?:.*\n){0,8}?"
    r"\*{0,2}(?:Subject|Objet|Betreff|Oggetto|Onderwerp|Asunto|Assunto|Ämne|Emne|Temat) ?:",
    re.M,
)
"""Outlook begins its history with these, and no other mark."""
DATED = re.compile(
    r"@|^\W{0,2}(Sent|Date|Gesendet|Datum|Envoyé|Inviato|Data|Verzonden|Enviado|Fecha|Skickat|Sendt)", re.M
)
LINK = re.compile(r"https?://\S+|mailto:\S+")
INTRODUCES = re.compile(r"<[^<>@]{1,64}@|wrote:$|^\*{0,2}(From|To|Cc|Sent|Date|Subject):")
MOST_LETTERS, MOST_COMPARED = 3, 1500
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
    copies = (_added_to(letter, lines, name, set(words(" ".join(theirs)))) for letter in reversed(ours[-MOST_LETTERS:]))
    added = min((each for each in copies if each is not None), key=len, default=[])
    return list(dict.fromkeys([*tagged, *added]))


def _added_to(letter: str, lines: list[str], name: str, known: set[str]) -> list[str] | None:
    """None unless the lines hold a copy of the letter. Below it may come older mail, whose words are `known`."""
    placed = [(place, word) for place, line in enumerate(lines) for word in words(line)][:MOST_COMPARED]
    sent = words(letter)[:MOST_COMPARED]
    runs = SequenceMatcher(None, [word for _, word in placed], sent, autojunk=False).get_matching_blocks()
    copied = {at for run in runs if run.size > 1 for at in range(run.a, run.a + run.size)}
    if len(copied) <= len(sent) / 2:
        return None
    within = [lines[placed[at][0]] for at in range(min(copied), max(copied)) if at not in copied]
    new_below = [line for line in lines[placed[max(copied)][0] + 1 :] if set(words(line)) - known or not line.strip()]
    below = signatures.message_in("\n".join(["Ours", "", *new_below]), name).splitlines()[1:]
    return within + [line for line in below if line.strip() and not INTRODUCES.search(line)]


def _start_of_history(lines: list[str]) -> int:
    shortened = "\n".join(line[:LONGEST_LINE] for line in lines)  # The library's patterns are slow on long lines.
    blocks = quotequail.quote(shortened, quote_intro_line=True, limit=len(lines) + 1)
    marked = len(lines) - len(blocks[1][1].split("\n")) if len(blocks) > 1 else len(lines)
    headers = next((found for found in HEADERS.finditer(shortened) if DATED.search(found[0])), None)
    return min(marked, shortened.count("\n", 0, headers.start()) if headers else len(lines))
