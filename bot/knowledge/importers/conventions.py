"""What a file does not say about itself, and the shop or its manager must."""

from dataclasses import dataclass
from datetime import UTC, tzinfo

ColumnMap = dict[str, str]
"""What each of a table's columns holds, by its header: {"Artikel": "name", "VK": "price"}."""


@dataclass(frozen=True)
class Conventions:
    decimal: str | None = None
    """The decimal mark, for prices that could be read either way."""
    zone: tzinfo = UTC
    """Of dates that name none."""
    currency: str = ""
    """The shop's own, if its manager has set it. It settles a sign that several currencies share."""
    charset: str | None = None
    """As a web server declared it."""
    columns: ColumnMap | None = None
    """For this import. It need not name every column."""
    remembered: tuple[ColumnMap, ...] = ()
    """The first that fits a table is used."""


DEFAULTS = Conventions()
