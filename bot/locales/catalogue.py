"""Sentences made from the catalogue's fields, and the frames around a line of the shop's own."""

from bot.locales.grammar import capitalised, is_plural, listed, quoted, short, the
from models.knowledge import Stock

STOCK = {
    Stock.IN_STOCK: "in stock",
    Stock.BACKORDER: "on backorder",
    Stock.SOLD_OUT: "sold out",
    Stock.UNKNOWN: "offered",
}
TITLE = "Our catalogue"
SOME_SOLD_OUT = "Some options sold out"
NOT_LISTED = "Sorry, we don't list that."
SAME_PRICE = "They cost the same."
MORE_ROWS = "The page lists more."
STALE = "That may have changed since I last checked."


def product_is(title: str, what: str, *, options: str = "") -> str:
    return f"{_subject(title)}{f' in {options}' if options else ''} {'are' if is_plural(title) else 'is'} {what}."


def in_options(what: str, options: str) -> str:
    return f"{what} in {options}"


def on_sale(price: str, was: str) -> str:
    return f"on sale for {price} (down from {was})"


def price_range(title: str, low: str, high: str) -> str:
    return f"{_subject(title)} {'cost' if is_plural(title) else 'costs'} from {low} to {high}, depending on the option."


def from_price(price: str) -> str:
    return f"From {price}"


def with_price(title: str, price_tag: str) -> str:
    return f"{the(title)} ({price_tag.replace('From', 'from')})" if price_tag else the(title)


def stock_by_option(title: str, states: list[str]) -> str:
    return product_is(title, ", and ".join(states))


def in_stock_in(options: str) -> str:
    return f"It's in stock in {options}."


def final_sale(title: str) -> str:
    return product_is(title, "final sale, with no returns or exchanges")


def brand(title: str, name: str) -> str:
    return product_is(title, f"by {name}")


def about(title: str, line: str, section: str = "") -> str:
    return f"About {the(title)}{f' ({section.lower()})' if section else ''}: {line}"


def about_a_range(line: str, *, is_for_all: bool) -> str:
    return f"For {'all' if is_for_all else 'most'} of them: {line}"


def range_of_prices(prices: list[str]) -> str:
    return f"They are {prices[0]} each." if len(prices) == 1 else f"They cost from {prices[0]} to {prices[-1]}."


def specification(title: str, name: str, value: str) -> str:
    if name in ("material", "materials", "fabric"):
        return product_is(title, f"made of {value}")
    return f"For {the(title)}, we list the {name} as {value}."


def under(section: str, line: str) -> str:
    return f"{section} {line}" if section.endswith((":", "?")) else f"{section}: {line}"


def row(subject: str, cells: list[str]) -> str:
    return f"{subject}: {', '.join(cells)}."


def listed_under(section: str, item: str) -> str:
    return f"Under {quoted(section)}, we list: {item}"


def says(title: str, lines: list[str]) -> str:
    return f"{short(title)}: {' '.join(line if line[-1] in '.!?' else f'{line}.' for line in lines)}"


def span(prices: list[str]) -> str:
    return " to ".join(prices)


def offer(title: str, price: str, *, is_sold_out: bool) -> str:
    notes = ", ".join(filter(None, [price, STOCK[Stock.SOLD_OUT] if is_sold_out else ""]))
    return f"{the(title)} ({notes})" if notes else the(title)


def as_a_rule(text: str) -> str:
    return f"Our general rule: {text}"


def we_have(offers: list[str], *, more: int) -> str:
    return f"We have {listed([*offers, f'{more:,} more'] if more else offers)}."


def extreme(offers: list[str], *, is_cheapest: bool) -> str:
    first, *available = offers
    said = f"Our {'cheapest' if is_cheapest else 'most expensive'} is {first}."
    return said + "".join(f" Of those that you can order now, it is {each}." for each in available)


def brands(names: list[str], *, more: int) -> str:
    return f"We carry {listed([*names, f'{more:,} more'] if more else names)}."


def costs_less(title: str, gap: str) -> str:
    return f"{_subject(title)} is cheaper, by {gap}."


def costs_more(title: str, gap: str) -> str:
    return f"{_subject(title)} costs {gap} more."


def held_against(own: str, limit: str, *, is_over: bool) -> str:
    return f"At {own}, you are {'over' if is_over else 'under'} the {limit}."


def option_values(name: str, values: list[str], count: int) -> str:
    return f"{name}: {listed([*values, f'{count - len(values):,} more'] if count > len(values) else values)}."


def many_variants(title: str, options: list[str], count: int, in_stock: int | None) -> str:
    stock = "" if in_stock is None else f", of which {in_stock:,} are in stock"
    return f"{_subject(title)} comes in {count:,} variants{stock}. {' '.join(options)}"


def _subject(title: str) -> str:
    return capitalised(the(title))
