"""A help desk's macros, as agents' saved replies. One may hold a voucher, so none is a public fact."""

import re

from bot.knowledge.importers import links, markup
from bot.knowledge.importers.markup import Element
from bot.knowledge.importers.table import Table, key

PLACEHOLDER = re.compile(r"\{\{[^{}]*\}\}|\{%[^{}]*%\}")
FIELDS = {
    "tracking": re.compile(r"tracking"),
    "order": re.compile(r"orders?\b.{0,9}(?:name|number)"),
    "total": re.compile(r"total_price"),
    "agent": re.compile(r"(?:current_user|agent|admin|teammate|assignee)\b.{0,9}name"),
    "shop": re.compile(r"(?:account|shop|app|brand)\.name"),
    "email": re.compile(r"(?:requester|customer)\.email|^\W*email"),
    "name": re.compile(r"(?:requester|customer)\.\w{0,6}name|^\W*(?:first_?)?name"),
}
"""Candor's own fields, each with what Zendesk, Gorgias and Intercom call it."""
HEADERS = frozenset("name macroname macrotitle commentvalue commentvaluehtml".split())
FILE_NAME = re.compile(r"(?<![a-z])macros?(?![a-z])|(canned|saved).?(repl|resp|answer)", re.I)


def are_in(table: Table) -> bool:
    """Only a macro has actions, or is filled in with a person's details."""
    headers = {key(table.headers[each]) for each in ("question", "answer")}
    is_named_so = HEADERS & headers and "answer" not in headers
    filled_in = (_field(found) for row in table.rows for found in PLACEHOLDER.findall(row["answer"]))
    return bool(is_named_so or "actions" in map(key, table.header) or any(filled_in))


def text_of(root: Element) -> str:
    """In plain text, with Candor's fields for the placeholders that have one."""
    links.spell_out_contacts(root)
    for anchor in root.xpath(".//a[starts-with(@href, 'http')]"):
        if markup.text_of(anchor) != anchor.get("href"):
            anchor.tail = f" ({anchor.get('href')}){anchor.tail or ''}"
    lines = "\n".join(" ".join(line.split()) for line in "".join(markup.pieces(root)).split("\n"))
    text = re.sub(r"\n{3,}", "\n\n", lines).strip()
    return PLACEHOLDER.sub(lambda found: f"{{{name}}}" if (name := _field(found[0])) else found[0], text)


def _field(placeholder: str) -> str:
    return next((name for name, pattern in FIELDS.items() if pattern.search(placeholder[:200].lower())), "")
