"""What a question asks, and what its words stand for. training/data/questions/README.md says what each label means."""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

_USUAL = json.loads((Path(__file__).parent / "usual-words.json").read_text("utf-8"))
USUAL_WORDS: dict[str, list[str]] = _USUAL["asks"]
"""For each thing that can be asked, the stems that its examples use again and again."""
WORDS_OF_A_SUBJECT: dict[str, list[str]] = _USUAL["subjects"]
NO_SUBJECT = "none"


class Asks(StrEnum):
    PRICE = "price"
    STOCK = "stock"
    OPTIONS = "options"
    MAKER = "maker"
    DETAIL = "detail"
    CHEAPER = "cheaper"
    DEARER = "dearer"
    PRICES = "prices"
    COMPARE = "compare"
    CHEAPEST = "cheapest"
    DEAREST = "dearest"
    BROWSE = "browse"
    BRANDS = "brands"
    ADVICE = "advice"
    SIZE = "size"
    SHIPPING_COST = "shipping_cost"
    SHIPPING_TIME = "shipping_time"
    SHIPS_TO = "ships_to"
    FREE_SHIPPING = "free_shipping"
    RETURN_WINDOW = "return_window"
    POLICY = "policy"
    PERSON = "person"
    NONE = "none"


FIELDS = (Asks.PRICE, Asks.STOCK, Asks.OPTIONS, Asks.MAKER)
DELIVERY = (Asks.SHIPPING_COST, Asks.SHIPPING_TIME, Asks.SHIPS_TO, Asks.FREE_SHIPPING)
OF_THE_SHOP = (*DELIVERY, Asks.RETURN_WINDOW, Asks.POLICY)
SHOPPING = (Asks.CHEAPEST, Asks.DEAREST, Asks.BROWSE, Asks.BRANDS, Asks.ADVICE)


class Mark(StrEnum):
    NONE = "none"
    PRODUCT = "product"
    THING = "thing"
    BRAND = "brand"
    OPTION = "option"
    UNDER = "under"
    OVER = "over"
    BASKET = "basket"
    DAYS = "days"
    PLACE = "place"
    MEASURE = "measure"


FIGURES = (Mark.UNDER, Mark.OVER, Mark.BASKET, Mark.DAYS, Mark.MEASURE)


@dataclass(frozen=True)
class Span:
    mark: Mark
    text: str
    start: int
    end: int

    @property
    def is_a_product(self) -> bool:
        return self.mark in (Mark.PRODUCT, Mark.THING)


@dataclass(frozen=True)
class Asking:
    chances: dict[Asks, float] = field(default_factory=dict, hash=False)
    spans: tuple[Span, ...] = ()
    subjects: dict[str, float] = field(default_factory=dict, hash=False)
    """The chance of each everyday question, and of each thing that is asked about one product."""

    @property
    def subject(self) -> str:
        return max(self.subjects, key=self.subjects.__getitem__, default=NO_SUBJECT)

    @property
    def has_a_subject(self) -> float:
        return sum(self.subjects.values()) - self.subjects.get(NO_SUBJECT, 0.0)

    @property
    def asks(self) -> Asks:
        return max(self.chances, key=self.chances.__getitem__, default=Asks.NONE)

    def chance(self, *asks: Asks) -> float:
        return sum(self.chances.get(each, 0.0) for each in asks)

    def marked(self, *marks: Mark) -> list[str]:
        return [span.text for span in self.spans if span.mark in marks]
