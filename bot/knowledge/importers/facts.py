"""Which of a product's further fields a shopper may hear."""

import re

from bot.knowledge.importers import cells, markup
from bot.knowledge.importers.catalogues import Entry
from bot.knowledge.importers.cutting import is_unmeasured
from bot.knowledge.importers.table import bare_key, is_internal, key

KNOWN_FACTS = frozenset(
    """material materials fabric lining composition ingredients allergens weight dimensions length width height depth
    diameter capacity volume care careinstructions careguide washing washinginstructions warranty guarantee origin
    countryoforigin countryofmanufacture madein features fit finish scent flavor flavour power voltage battery
    batterylife compatibility compatible compatiblewith contents includes specs specifications age agerange model
    condition pattern style color colour size gender activity climate""".split()
)
MEASURE = re.compile(r"(weight|length|width|height|depth)\s*(\(.*\))?", re.I)
LONGEST_EXTRA = 1000


def sorted_out(entry: Entry) -> tuple[dict[str, str], dict[str, str]]:
    """The facts to quote, and the extra fields that a manager may tick. Costs and the like are in neither."""
    shown = _readable(entry.attributes, entry.row.where)
    quoted = {name: value for name, value in shown.items() if not _is_sensitive(name)}
    extras = {name: value for name, value in shown.items() if _is_sensitive(name)}  # "Shipping costs" may be public.
    harmless = {name: value for name, value in entry.extras.items() if not _is_sensitive(name)}
    for name, value in _readable(harmless, entry.row.where).items():
        if bare_key(name) in KNOWN_FACTS and not _lacks_a_unit(name, value):
            quoted.setdefault(name, value)
        elif len(value) <= LONGEST_EXTRA:
            extras[name] = value
    return quoted, extras


def _readable(fields: dict[str, str], where: str) -> dict[str, str]:
    return {
        name.replace("_", " ").capitalize(): _plain(value, where)
        for name, value in fields.items()
        if not value.startswith(("{", "[", "gid://")) and not cells.blank(value) and not is_unmeasured(name, value)
    }


def _is_sensitive(name: str) -> bool:
    return is_internal(name) or "price" in key(name)


def _plain(value: str, where: str) -> str:
    return markup.text_of(markup.parse(where, value)) if re.search("[<&]", value) else " ".join(value.split())


def _lacks_a_unit(name: str, value: str) -> bool:
    return bool((measure := MEASURE.fullmatch(name)) and not measure[2] and re.fullmatch(r"[\d.,]+", value))
