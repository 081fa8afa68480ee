"""What the shop's pages say that may rule a request out. Code can't tell if it does, so a person is shown it too."""

from collections.abc import Iterable

from actions.stores import Line
from bot.answers import prepared
from bot.answers.framing import frame
from bot.core.text import NEGATION, fold, terms
from bot.knowledge.catalogue.versions import title_of, versions_of
from bot.turn.shop import Shop
from models.approvals import Kind

EXCLUSIONS = ("non_returnable", "opened_returns", "custom_returns")
LIKELY = 0.5


def for_lines(kind: Kind, lines: Iterable[Line], shop: Shop) -> str:
    return _caveat(kind, (name for line in lines for name in _names(line, shop)), shop)


def for_words(kind: Kind, said: Iterable[str], shop: Shop) -> str:
    """By what the shopper calls each item."""
    return _caveat(kind, ({stem} for words in said for stem in terms(words)[-1:]), shop)


def _caveat(kind: Kind, things: Iterable[set[str]], shop: Shop) -> str:
    if not (kind is Kind.EDIT or kind.sends_goods_back) or not _has_rules(shop):
        return ""
    if kind is Kind.EDIT:
        answer = prepared.answer_on("order_changes", shop.knowledge)
        return answer.text if answer and answer.chance >= LIKELY and NEGATION.search(fold(answer.text)) else ""
    names = list(things)
    answers = filter(None, (prepared.answer_on(subject, shop.knowledge) for subject in EXCLUSIONS))
    refusals = (line for answer in answers for line in answer.sources if NEGATION.search(fold(line.text)))
    naming = (line for line in refusals if any(name <= set(terms(line.quote)) for name in names))
    return " ".join(dict.fromkeys(frame(line, "") for line in naming))


def _has_rules(shop: Shop) -> bool:
    return bool(len(shop.knowledge.index().rows(None)) or shop.knowledge.lessons().everyday)


def _names(line: Line, shop: Shop) -> list[set[str]]:
    """The stems of what kind of thing it is: its title's last word, and its type in the catalogue."""
    with shop.db.read() as session:
        versions = versions_of(session, line, "")
    category = terms(versions.product.category) if versions else []
    return [set(name) for name in (terms(title_of(line))[-1:], category) if name]
