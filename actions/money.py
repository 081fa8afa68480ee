from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import format_currency, get_currency_precision


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def rounded(self) -> "Money":
        """To the currency's smallest coin."""
        coin = Decimal(1).scaleb(-get_currency_precision(self.currency))
        return Money(self.amount.quantize(coin, ROUND_HALF_UP), self.currency)

    def __str__(self) -> str:
        return format_currency(self.amount, self.currency, locale="en_US")
