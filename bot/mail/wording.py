"""What a mail says: for the bot, only its message, and for the team, every word that its sender wrote."""

import re
from dataclasses import dataclass, replace

from bot.core.text import is_pleasantry, words
from bot.mail import quoting, signatures, subjects

LONGEST_TOPIC = 3
"""In words."""
FORWARDED = re.compile(r"^(-{3,20} ?Forwarded message|Begin forwarded message)", re.I | re.M)
REACTION = re.compile(
    r"(?:[👍❤🙏😊🙂😀😃😄😍🥰🎉👏🙌👌✅💖💯😂][^\w\s]{0,3}|\[(?:like|heart|celebrate|laugh)\])"
    r"\s{1,4}[^\n?]{1,60} reacted (?:via|to your message)[^\n]{0,20}"
    r"(?:\s{1,4}<?http\S+)?"
)
IS_A_FORWARD = "It passes on another mail."
ALL_QUOTED = "All of it is quoted text."


@dataclass(frozen=True)
class Wording:
    text: str = ""
    written: str = ""
    history: str = ""
    fault: str = ""
    """Why only a person can tell what is wanted."""

    def under(self, subject: str) -> "Wording":
        if not _says_something(subject := subjects.bare(subject), self.text):
            return self
        return replace(self, text=f"{subject}\n\n{self.text}".strip(), written=f"{subject}\n\n{self.written}".strip())


def of(body: str, name: str, subject: str, *, is_a_reply: bool) -> Wording:
    """`name` is the sender's. Only a reply or a forward has history that is not marked as such."""
    body = re.sub(r"\n\s*\n\s*\n", "\n\n", re.sub("[\u00a0\u202f]", " ", body).strip())
    has_history = is_a_reply or FORWARDED.search(body) or "\n>" in body
    parts = quoting.divided(body) if has_history else quoting.Divided(body, body)
    text = signatures.message_in(parts.own, name)
    if REACTION.fullmatch(parts.own):
        return Wording("Thanks", parts.shown)
    opening = f"{parts.own}\n{parts.history.lstrip('> ')[:100]}"
    if FORWARDED.search(opening) or (subjects.is_forwarded(subject) and parts.history):
        return Wording(body, body, fault=IS_A_FORWARD)
    if parts.history and not parts.own:
        return Wording(body, body, fault=ALL_QUOTED)
    return Wording(text, parts.shown, parts.history)


def _says_something(subject: str, text: str) -> bool:
    """Most subjects only name the topic, and would pass for a question of their own."""
    is_completed = "?" not in text and len(words(subject)) > LONGEST_TOPIC
    is_telling = "?" in subject or any(map(str.isdigit, subject)) or is_pleasantry(text) or is_completed
    return is_telling and subject.casefold() not in text.casefold()
