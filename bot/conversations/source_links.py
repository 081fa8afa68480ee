"""The links in the lines that a reply rests on."""

from collections.abc import Iterable
from typing import Any

from bot.knowledge.records import Link


def of(sources: Iterable[dict[str, Any]]) -> list[Link]:
    """`sources` are as a turn or a message stores them."""
    return list({link["url"]: Link(**link) for source in sources for link in source.get("links", [])}.values())
