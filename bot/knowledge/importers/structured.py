"""A page's JSON-LD."""

import json
from contextlib import suppress
from typing import Any

from bot.knowledge.importers.markup import Element

Node = dict[str, Any]


def nodes_of(root: Element) -> list[Node]:
    """Every object in it, however deep. Search engines pass over JSON-LD that is not well formed, and so do we."""
    nodes: list[Node] = []

    def keep(node: Node) -> Node:
        nodes.append(node)
        return node

    for script in root.xpath("//script[contains(@type, 'ld+json')]/text()"):
        objects = script[script.find("{") : script.rfind("}") + 1]  # Without any CDATA or comment around them.
        with suppress(ValueError, RecursionError):
            json.loads(f"[{objects}]", strict=False, object_hook=keep)
    return nodes


def is_a(node: Node, *types: str) -> bool:
    return any(str(each).rpartition("/")[2] in types for each in every(node.get("@type")))


def every(value: Any) -> list[Any]:
    """Any property may hold one value or several."""
    return value if isinstance(value, list) else [] if value is None else [value]
