from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def rounded(self) -> "Money":
        """To the currency's smallest coin."""
        return Money(round(self.amount, get_currency_precision(self.currency)), self.currency)

    def __str__(self) -> str:
        return format_currency(self.amount, self.currency, locale="en_US")
