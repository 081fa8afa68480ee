"""A product's category as a shopper would say it. Some shops file by internal codes, and shelve by tags."""

import re

from bot.core.text import singular, squeezed, words

PLACEHOLDERS = frozenset("unclassified uncategorized uncategorised default defaultcategory none na misc tbd".split())
CODE = re.compile(r"""^\S*(?:_|\d\d|[A-Z]\d)\S*$|\d(?:"|in|cm)?$""")
"""Such as "ACC_02", "T100" or 'Round 24"'."""
INITIALS = re.compile(r"[A-Z]{1,4}(?:[-./][A-Z]{1,4}){0,3}")
FOR_THE_THEME = re.compile(r"[_:=]|\d\d|\b(new|sale|clearance|featured|best ?sellers?|deals?|shop|all|hidden)\b", re.I)


def of(title: str, filed_as: str, tags: list[str]) -> str:
    shelves = [tag for tag in tags if not FOR_THE_THEME.search(tag) and len(tag) > 3]
    in_the_title = set(map(singular, words(title)))
    naming_it = [tag for tag in shelves if set(map(singular, words(tag)[-1:])) & in_the_title]
    if squeezed(filed_as) in PLACEHOLDERS or CODE.search(filed_as):
        # Of many tags that do not name it, none is likelier than another to be its shelf.
        return next(iter(naming_it), shelves[0] if len(shelves) == 1 else "")
    is_unexplained = INITIALS.fullmatch(filed_as) and singular(filed_as.lower()) not in in_the_title
    return naming_it[0] if is_unexplained and naming_it else filed_as
