"""A broad question ("how do returns work?") is answered by the opening of the page or section on its subject."""

from bot.core.text import terms
from bot.knowledge.index import Index
from bot.knowledge.questions import Query

BROAD = frozenset(terms("policy policies work info information details terms rules process explain deal"))
SAME = {"deliveri": "ship", "postag": "ship", "guarante": "warranti", "refund": "return"}
"""Stems, each with the one that a heading may use instead."""


def opening(index: Index, question: Query) -> int | None:
    """The row of that opening, if the question names a subject and asks nothing narrower."""
    asked = terms(question.text)  # All of it: whatever else it mentions makes it a narrower question.
    subject = set(asked) - BROAD
    is_bare = not question.text.startswith(("how", "when", "where", "who", "which", "can", "are", "is", "do"))
    if question.named or not 0 < len(subject) <= 2 or not (BROAD & set(asked) or is_bare):
        return None
    fitting = [
        # A page before a section that only mentions the subject, and "Warranty" before "Care and warranty".
        (len(own) + (depth > 0) / 2, row)
        for (heading, depth), row in index.openings.items()
        for own in [heading - BROAD]
        if (subject <= own or {SAME.get(term, term) for term in subject} <= own) and len(own) <= len(subject) + 1
    ]
    return min(fitting)[1] if fitting else None
