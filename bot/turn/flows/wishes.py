"""Which of a product's variants a shopper's wishes come to. Their words are held against its own options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from bot.core.text import STOPWORDS, numbers, stem, words
from bot.knowledge.catalogue.fields import SIZES, current_price, spellings
from bot.knowledge.catalogue.versions import Versions
from bot.understanding.commands import Item, Wish
from models.knowledge import Variant

Trait = tuple[str, int]
"""An option's name, and a place in its value. Shopify allows three options, so shops join others with commas."""
Traits = dict[Trait, str]

LONGEST_VALUE, SHORTEST_TELLING = 4, 4
"""In words, and in letters."""
BY_SIZE = (Wish.BIGGER, Wish.SMALLER)
BY_PRICE: dict[Wish | None, int] = {Wish.CHEAPEST: 1, Wish.DEAREST: -1}


@dataclass
class Wanted:
    versions: Versions
    start: Variant | None
    """What the shopper does not mention stays as it is in this one."""
    asked: dict[Trait, list[str]] = field(default_factory=dict)
    """The values that they have named, in the order of their liking."""
    by_price: Wish | None = None
    is_named: bool = False
    """They have asked for `start` itself."""
    is_unclear: bool = False

    @property
    def has_said_something(self) -> bool:
        return bool(self.asked or self.by_price or self.is_named or self.is_unclear)

    @property
    def exact(self) -> list[Variant]:
        """Those that are just what was asked for, whether or not they are in stock. The best comes first."""
        if self.is_unclear or not self.has_said_something:
            return []
        kept = {} if self.by_price or not self.start else self._traits(self.start)
        wanted = {trait: [value] for trait, value in kept.items()} | self.asked
        variants = self.versions.product.variants
        fitting = [each for each in variants if all(self._traits(each).get(t) in wanted[t] for t in wanted)]
        return sorted(fitting, key=self._distance) if kept or self.by_price or len(fitting) == 1 else []

    @property
    def chosen(self) -> Variant | None:
        return next((each for each in self.exact if each in self.versions.for_sale), None)

    @property
    def nearest(self) -> list[Variant]:
        return sorted((each for each in self.versions.for_sale if each is not self.versions.own), key=self._distance)

    def take(self, item: Item) -> None:
        versions = self.versions
        said = set(item.wanted.casefold().replace(",", " ").split())
        by_sku = (
            each for each in versions.product.variants if each.sku.casefold() in said and each is not versions.own
        )
        named = versions.labelled(item.version) or next(by_sku, versions.own if item.wish is Wish.SAME else None)
        if named or item.wish is Wish.OTHER:
            self.start, self.is_named = named or versions.own, bool(named)
            self.asked, self.by_price, self.is_unclear = {}, None, False
        if not item.version:
            self._take_values(item.wanted)
        if item.wish in BY_PRICE:
            self.by_price = item.wish
        if item.wish in BY_SIZE:
            self._take_a_size(is_up=item.wish is Wish.BIGGER, said=item.wanted)

    def _take_values(self, text: str) -> None:
        """A value that it has already is taken for what they don't want, if they name another beside it."""
        own = self._traits(self.start) if self.start else {}
        named: dict[Trait, list[str]] = {}
        is_unclear = False
        mentions = values_in(text, self._values())
        settled = {meanings[0][0] for meanings in mentions if len(meanings) == 1}
        for mention in mentions:  # "Medium" is a size, if something else is given for the firmness.
            meanings = [each for each in mention if each[0] not in settled] or mention
            is_unclear = is_unclear or len(meanings) > 1
            for trait, value in meanings:
                named.setdefault(trait, []).append(value)
        changed = {trait: [each for each in values if each != own.get(trait)] for trait, values in named.items()}
        if any(changed.values()) or self.has_said_something:
            self.asked |= {trait: changed[trait] or values for trait, values in named.items()}
            self.is_unclear = is_unclear if named else self.is_unclear

    def _take_a_size(self, *, is_up: bool, said: str) -> None:
        sized = {trait: values for trait, values in self._values().items() if _are_sizes(values)}
        traits = [trait for trait in sized if trait[0].casefold() == "size"] or list(sized)
        if len(traits) != 1 or not self.start or traits[0] not in (own := self._traits(self.start)):
            self.is_unclear = True
            return
        (trait,) = traits
        in_order = sorted(sized[trait], key=_size, reverse=not is_up)
        further = in_order[in_order.index(own[trait]) + 1 :]
        if not (values_in(said, {trait: further}) and trait in self.asked):
            self.asked[trait] = further[:1]

    def _distance(self, variant: Variant) -> tuple[int, Decimal, int, int]:
        traits, own = self._traits(variant), self._traits(self.start) if self.start else {}
        places = [values.index(traits[t]) for t, values in self.asked.items() if traits.get(t) in values]
        price = (current_price(variant) or Decimal(0)) * BY_PRICE.get(self.by_price, 0)
        changes = sum(value != own.get(trait) for trait, value in traits.items() if trait not in self.asked)
        return -len(places), price, sum(places), changes

    def _values(self) -> dict[Trait, list[str]]:
        found: dict[Trait, dict[str, None]] = {}
        for variant in self.versions.product.variants:
            for trait, value in self._traits(variant).items():
                found.setdefault(trait, {})[value] = None
        return {trait: list(values) for trait, values in found.items() if len(values) > 1}

    def _traits(self, variant: Variant) -> Traits:
        return {
            (name, place): part
            for name, value in variant.options.items()
            for place, part in enumerate(value.split(", ") if ", " in name else [value])
        }


def wanted(versions: Versions, wishes: Sequence[Item]) -> Wanted:
    found = Wanted(versions, versions.own)
    for item in wishes:
        found.take(item)
    return found


def values_in(text: str, values: dict[Trait, list[str]]) -> list[list[tuple[Trait, str]]]:
    """For each mention of a value, in the text's order, all that it may mean."""
    whole: dict[str, list[tuple[Trait, str]]] = {}
    in_part: dict[str, list[tuple[Trait, str]]] = {}
    for trait, own in values.items():
        for value in own:
            for spelling in {each.replace(" ", "") for each in spellings(value)}:
                whole.setdefault(spelling, []).append((trait, value))
            for word in set(words(value)) - STOPWORDS - set(words(trait[0])):
                if len(word) >= SHORTEST_TELLING or word[0].isdigit():
                    in_part.setdefault(stem(word), []).append((trait, value))
    said, found = words(text), []
    while said:
        length = next((n for n in range(LONGEST_VALUE, 0, -1) if "".join(said[:n]) in whole), 0)
        telling = in_part.get(stem(said[0]), [])
        found.append(whole["".join(said[:length])] if length else telling if len(telling) == 1 else [])
        said = said[length or 1 :]
    return list(filter(None, found))


def _are_sizes(values: list[str]) -> bool:
    """They are all named sizes, or all figures in one unit."""
    units = {"".join(filter(str.isalpha, value)).lower().removesuffix("s") for value in values}
    are_figures = all(len(numbers(value)) == 1 for value in values) and len(units) == 1
    return are_figures or all(not spellings(value).isdisjoint(SIZES) for value in values)


def _size(value: str) -> Decimal:
    named = [place for place, size in enumerate(SIZES) if size in spellings(value)]
    return Decimal(named[0]) if named else min(numbers(value))
