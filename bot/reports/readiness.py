"""Whether what the shop has imported is enough for the questions that every shop gets."""

from dataclasses import dataclass
from itertools import islice

from bot import runtime
from bot.core.settings import LOCAL_MODEL
from bot.knowledge.sources import Source
from bot.teaching import disagreements
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop

EVERYDAY = (
    "How long does delivery take?",
    "How much is shipping?",
    "What is your return policy?",
    "How can I contact you?",
    "What payment methods do you accept?",
    "Is there a warranty?",
)
MOST_DISAGREEMENTS = 20


@dataclass(frozen=True)
class Readiness:
    answers: dict[str, str]
    """For each everyday question, the bot's answer. It is empty where a shopper would get none."""
    disagreements: list[tuple[Source, Source]]

    @property
    def unanswered(self) -> list[str]:
        return [question for question, answer in self.answers.items() if not answer]


def readiness(shop: Shop) -> Readiness:
    """By the local models, so that it costs nothing. A shop with a hosted model is not made to download them."""
    local = shop if shop.model.is_local else shop.with_model(LOCAL_MODEL, None)
    questions = EVERYDAY if shop.model.is_local or runtime.are_all_downloaded() else ()
    overruled = shop.knowledge.lessons().overruled
    pairs = (pair for pair in disagreements.among_pages(shop.knowledge.index()) if not overruled.keys() & set(pair))
    return Readiness(
        {question: _answer(question, local) for question in questions}, list(islice(pairs, MOST_DISAGREEMENTS))
    )


def _answer(question: str, shop: Shop) -> str:
    """It goes by the draft, since a pause holds back answers that the bot does have."""
    if approved := shop.knowledge.approved_for(shop.knowledge.understand(question)):
        return approved.quote
    draft = respond(Inquiry(question), shop).attempt
    return draft.text if draft.sendable and shop.rule().answers(draft.signals) else ""
