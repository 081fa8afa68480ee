from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import format_currency, get_currency_precision, is_currency


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def rounded(self) -> "Money":
        """To the currency's smallest coin."""
        coin = Decimal(1).scaleb(-get_currency_precision(self.currency))
        return Money(self.amount.quantize(coin, ROUND_HALF_UP), self.currency)

    def __str__(self) -> str:
        """The currency may be only a sign, such as "$" or "Rs", or be unknown."""
        is_a_word = self.currency.isalpha() and not is_currency(self.currency)
        return format_currency(self.amount, f"{self.currency} " if is_a_word else self.currency, locale="en_US")
