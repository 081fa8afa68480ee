"""The questions that every shop is asked."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class EverydayQuestion:
    subject: str
    question: str
    topic: str
    not_offered: str = ""
    """The answer of a shop that doesn't offer the thing. It is empty where every shop has some answer."""
    parts: Sequence[str] = ()
    """For a broad question, the narrower ones that a whole answer covers, the main one first."""


def _load() -> dict[str, EverydayQuestion]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {subject: EverydayQuestion(subject, **fields) for subject, fields in listed.items()}


EVERYDAY = _load()
"""By subject, the most asked first."""
