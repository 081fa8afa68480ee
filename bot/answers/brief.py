"""A question with its evidence, as a draft is written from it and judged against it."""

from dataclasses import dataclass

from bot.answers.evidence import Evidence
from bot.knowledge.questions import Query, Said

REMEMBERED = 6


@dataclass(frozen=True)
class Brief:
    message: str
    question: Query
    history: tuple[Said, ...]
    evidence: Evidence
    page: str = ""
    """The title of the product whose page the shopper is on."""
    part_of: str = ""
    """The whole message, where `message` is one matter of several."""

    @property
    def conversation(self) -> list[dict[str, str]]:
        return [{"shopper" if said.by_shopper else "shop": said.text} for said in self.history[-REMEMBERED:]]
