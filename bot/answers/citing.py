"""Find the lines that a sentence rests on, where a model has cited none or the wrong ones."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.drafts import Claim, Draft
from bot.core.text import terms
from bot.knowledge.sources import Source

MOST_LINES, FEWEST_NEW_TERMS = 3, 2


def recited(draft: Draft, lines: Sequence[Source]) -> Draft:
    """It only points at lines. Whether they bear the sentence out is for the checks that follow."""
    claims = tuple(_recited(claim, lines) for claim in draft.claims)
    if claims == draft.claims:
        return draft
    cited = tuple(dict.fromkeys(line for claim in claims for line in claim.cited))
    return replace(draft, claims=claims, cited=cited, cites_missing=False)


def _recited(claim: Claim, lines: Sequence[Source]) -> Claim:
    said = set(terms(claim.text))
    covered = _shared(said, claim.cited)
    if 2 * len(covered) >= len(said):
        return claim
    # What one product's line does not say is no reason to look at another's.
    products = {line.product for line in claim.cited if line.product}
    found = _supporting(said, [line for line in lines if not (products and line.product) or line.product in products])
    shared = len(_shared(said, found))
    is_better = shared > 2 * len(covered) and 2 * shared >= len(said)
    return replace(claim, cited=found) if is_better or not claim.cited else claim


def _supporting(said: set[str], lines: Sequence[Source]) -> tuple[Source, ...]:
    """A table's row stands alone, or one row's place could be joined to another's price."""
    shared = {line: _shared(said, [line]) for line in lines}
    found: list[Source] = []
    for _ in range(MOST_LINES):
        best = max(shared, key=lambda line: len(shared[line]), default=None)
        if best is None or len(shared[best]) < (FEWEST_NEW_TERMS if found else 1):
            break
        found.append(best)
        shared = {line: own - shared[best] for line, own in shared.items() if _may_join(line, best)}
    return tuple(found)


def _may_join(line: Source, other: Source) -> bool:
    is_of_two_products = bool(line.product and other.product) and line.product != other.product
    return not (is_of_two_products or (line.cells and other.cells))


def _shared(said: set[str], lines: Sequence[Source]) -> set[str]:
    return said.intersection(term for line in lines for term in terms(f"{line.title} {line.text}"))
