"""The buttons under a request's questions."""

from collections.abc import Collection, Sequence

from actions.identity import Identity
from actions.stores import Line, StoreOrder
from bot.locales import obstacles, swaps
from bot.locales import requests as words
from bot.turn.dialogue import Dialogue
from bot.turn.flows.selection import as_item, together
from bot.turn.outcomes import Choice
from bot.understanding.commands import (
    Confirm,
    Edit,
    Item,
    Obstacle,
    Reference,
    Reject,
    SetDetails,
    StartRequest,
    Wish,
    Withdraw,
)
from models.approvals import Kind

MOST_LINES = 8
NO = Choice(words.NO, Reject())
DROP_IT = Choice(words.DROP_IT, Withdraw())
EVERYTHING = Choice(words.EVERYTHING, SetDetails(items=(Item(edit=Edit.EVERYTHING),)))
WHOLE_ORDER = Choice(obstacles.WHOLE_ORDER, EVERYTHING.command)
ANOTHER_ORDER = Choice(words.ANOTHER_ORDER, SetDetails(reference=Reference.OTHER))
REFUND_ONLY = Choice(words.REFUND_ONLY, StartRequest(kind=Kind.REFUND))
ONE_MORE = (Item(edit=Edit.ADD),)
ADD_ANOTHER = Choice(words.ADD_ANOTHER, SetDetails(items=ONE_MORE))
OTHER_CHANGE = Choice(words.SOMETHING_ELSE, SetDetails(gap=Obstacle.REFUSES))
THE_SAME = Choice(words.THE_SAME, SetDetails(wanted=words.THE_SAME.lower(), items=(Item(wish=Wish.SAME),)))
SHOW_VERSIONS = Choice(swaps.CODE_FOR_VERSIONS, SetDetails(gap=Obstacle.WANTS_CODE))


def to_consent(dialogue: Dialogue) -> Choice:
    """It is never the button that has just filed a request, so a second press can't file the next one unread."""
    is_just_used = dialogue.proposal is not None and words.YES_SEND in dialogue.inquiry.message.splitlines()
    return Choice(words.SEND_THIS_TOO if is_just_used else words.YES_SEND, Confirm())


def of_lines(order: StoreOrder, identity: Identity, edit: Edit = Edit.ONLY, but: Collection[Line] = ()) -> list[Choice]:
    """A number and an email are not enough to be told what was ordered."""
    lines = [line for line in together(order.lines) if line.quantity and line not in but and identity.sees_details]
    return [Choice(line.name, SetDetails(items=(as_item(line, edit),))) for line in lines[:MOST_LINES]]


def to_choose_again(lines: Collection[Line], identity: Identity) -> list[Choice]:
    return [
        Choice(swaps.another_version(line.name), SetDetails(items=(as_item(line, wish=Wish.OTHER),)))
        for line in lines
        if identity.sees_details
    ]


def to_take_out(items: Sequence[Item]) -> Choice:
    return Choice(obstacles.ONLY_THAT, StartRequest(kind=Kind.EDIT, items=tuple(items)))


def in_exchange(identity: Identity, dialogue: Dialogue) -> list[Choice]:
    return [THE_SAME, SHOW_VERSIONS] if dialogue.shop.settings.smtp_url and not identity.sees_details else [THE_SAME]
