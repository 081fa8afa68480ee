"""A pressed button, or its like in words: "the second one". Neither needs a model."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.core.text import terms
from bot.knowledge.names import Listing
from bot.locales import orders, requests
from bot.understanding.consent import is_bare_yes
from bot.understanding.meaning import Act, Details, Edit, Item, Situation

ORDINALS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "last": -1}
PICK = re.compile(rf"(?:\bthe |^)({'|'.join(ORDINALS)})(?: one\b|(?=\W*$))", re.I)
ACTS = {requests.NO: Act.NO, requests.DROP_IT: Act.DROP, orders.CODE_FOR_TRACKING: Act.RESEND}


def pressed(situation: Situation) -> tuple[Act, Details] | None:
    """What the message says, if it came from the address form or from one of the buttons about an order."""
    if situation.address:
        return Act.INFORM, Details(addresses=(situation.address,))
    if situation.is_an_actions_button:
        return Act.INFORM, Details()
    labels = list(dict.fromkeys(situation.message.splitlines()))  # A double click sends one twice.
    if labels and set(labels) <= {*situation.item_buttons, requests.EVERYTHING} and situation.request:
        items = (Item(label, Edit.EVERYTHING if label == requests.EVERYTHING else Edit.ONLY) for label in labels)
        return Act.INFORM, Details(items=tuple(items))
    pick = PICK.fullmatch(situation.message.rstrip(".! "))
    if pick and 0 <= (place := _place(pick, len(situation.item_buttons))) < len(situation.item_buttons):
        return Act.INFORM, Details(items=(Item(situation.item_buttons[place], Edit.ONLY),))
    if labels == [requests.THE_SAME] and situation.request:
        return Act.INFORM, Details(wanted=requests.THE_SAME.lower())
    if len(labels) == 1 and labels[0] in ACTS:
        return ACTS[labels[0]], Details()
    return None


def with_product_chosen(situation: Situation, listings: Mapping[str, Listing]) -> Situation | None:
    """As if the button had been pressed for "the second one", "the blue one", or a yes to a single suggestion."""
    offered, message = [listings[handle] for handle in situation.offered if handle in listings], situation.message
    if len(offered) > 1 and (pick := PICK.search(message)) and (place := _place(pick, len(offered))) < len(offered):
        chosen = offered[place]
        return replace(situation, message=message.replace(pick[0], f"the {chosen.title}"), page=chosen.handle)
    if not situation.asked_which:
        return None
    said = set(terms(message))
    meant = [each for each in offered if said and said <= set(terms(" ".join([each.title, *each.options])))]
    if is_bare_yes(message) or message.lower().strip(" .!") == "that one":
        meant = offered
    return replace(situation, message=meant[0].title, page=meant[0].handle) if len(meant) == 1 else None


def _place(pick: re.Match[str], count: int) -> int:
    place = ORDINALS[pick[1].lower()]
    return place if place >= 0 else count + place
