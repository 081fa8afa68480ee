"""What a file holds once it has been read, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from bot.core.errors import CandorError
from models.knowledge import Stock

LEFT_OUT = "left out"

Progress = Callable[[int, int], None]
"""Told how much is done, and out of how much."""


def no_progress(done: int, total: int) -> None:
    pass


class Unreadable(CandorError):
    """A file that cannot be imported. The message names the file, the row where there is one, and the cause."""


class Unmapped(Unreadable):
    """A table that can be imported once a person has said what its columns hold."""


class Unconfirmed(Unreadable):
    """An import that can go ahead once a person has said that it is meant."""


class NothingToRead(Unreadable):
    """A page with no text. It is left out, and the rest of its import goes in."""


Cells = tuple[tuple[str, str], ...]
"""A table's row: each column's name, with its value."""


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class TextLine:
    """A quotable piece of text, with the headings that it stands under."""

    heading: str
    text: str
    cells: Cells = ()
    links: tuple[Link, ...] = ()


@dataclass(frozen=True)
class VariantRecord:
    sku: str
    options: dict[str, str]
    price: Decimal | None
    sale_price: Decimal | None
    sale_starts: datetime | None
    sale_ends: datetime | None
    currency: str | None
    stock: Stock
    quantity: int | None


@dataclass(frozen=True)
class ProductRecord:
    handle: str
    title: str
    brand: str
    category: str
    tags: list[str]
    attributes: dict[str, str]
    url: str
    image: str
    variants: list[VariantRecord]
    lines: list[TextLine]
    extras: dict[str, str] = field(default_factory=dict, repr=False)
    """Fields that are not quoted until the manager ticks them."""


@dataclass(frozen=True)
class SiteDetails:
    """What a web page says about the whole shop."""

    name: str = ""
    currency: str = ""
    converted_to: str = ""
    """The currency of its prices, where the site has converted them for this visitor."""
    facts: tuple[TextLine, ...] = ()
    """From its banner and footer."""


@dataclass(frozen=True)
class PageRecord:
    title: str
    url: str
    lines: list[TextLine]
    site: SiteDetails = field(default=SiteDetails(), repr=False)


@dataclass(frozen=True)
class MacroRecord:
    """A help desk's canned reply. It is for agents, and the bot never quotes it."""

    title: str
    text: str


@dataclass(frozen=True)
class OrderLineRecord:
    name: str
    sku: str
    quantity: int
    price: Decimal | None


@dataclass(frozen=True)
class OrderRecord:
    name: str
    email: str
    payment: str
    fulfilment: str
    currency: str
    total: Decimal | None
    refunded: Decimal | None
    placed_at: datetime | None
    shipped_at: datetime | None
    cancelled_at: datetime | None
    lines: list[OrderLineRecord]
    address: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Fetched:
    """How a document was read from its address, so that it can be read again."""

    decimal: str | None
    public_only: bool
    includes: tuple[str, ...] = ()
    """The sections of a storefront that are read only when asked for."""


@dataclass(frozen=True)
class Document:
    name: str
    """A file's name or a web address. Importing the same name again replaces what it held."""
    format: str
    products: list[ProductRecord] = field(default_factory=list)
    pages: list[PageRecord] = field(default_factory=list)
    orders: list[OrderRecord] = field(default_factory=list)
    macros: list[MacroRecord] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    """The handles of its drafts and hidden products, which earlier documents must stop offering too."""
    skipped: list[str] = field(default_factory=list)
    """One line for each thing left out, saying why."""
    notes: list[str] = field(default_factory=list)
    """What else the manager should know."""
    column_maps: list[dict[str, str]] = field(default_factory=list)
    """Those that it was read with, to be remembered."""
    fetched: Fetched | None = None
    unread: list[str] = field(default_factory=list)
    """The addresses of its pages that are still there, but gave no text this time."""
    doubt: str = ""
    """What the file cannot show, and a person must vouch for before it is imported."""
    currency: str = ""
    """As the website declares it."""
    shop_name: str = ""

    @property
    def is_left_out(self) -> bool:
        return self.format == LEFT_OUT


def left_out(name: str, why: str) -> Document:
    return Document(name, LEFT_OUT, skipped=[why.rstrip(".")])
