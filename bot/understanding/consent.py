"""The one definition of a yes that may file a request. It is a closed list, since a guess here moves money."""

import unicodedata
from itertools import groupby, pairwise, product

from bot.core.text import fold

THUMBS_UP = "\U0001f44d"
AGREEMENTS = """
yes, y, ya, yea, yeah, yep, yup, yes i do, sure, correct, confirm, confirmed,
i confirm, agreed, absolutely, definitely, of course, please do, do it, go ahead, go for it, proceed, send, send it,
send it off, send that, send it for approval, submit, submit it, thats right, thats correct, thats it, thats fine,
that is right, that is correct, that is fine, looks good, looks right, looks fine, looks correct, looks good to me,
sounds good, sounds right, sounds fine, all good, all correct, oui, si, sim, ja
"""
ACKNOWLEDGEMENTS = "ok, okay, k, alright, all right, right, fine"
"""These agree by themselves. With thanks, they may only acknowledge something else that the bot said."""
THANKS = "thanks, thank you, thanks a lot, thank you very much, thx, cheers, great, perfect"
PLEASE = "please, pls, plz"
NO_YES = {*product(PLEASE.split(", "), ("correct", "confirm")), ("yeah", "right")}
"""Each of these words agrees, and the two together do not."""
SEPARATORS = " \n\t,.!-"


def _phrases(listed: str) -> set[tuple[str, ...]]:
    return {tuple(phrase.split()) for phrase in listed.split(",")}


_AGREEMENTS = _phrases(AGREEMENTS) | {(THUMBS_UP,)}
_ACKNOWLEDGEMENTS, _THANKS = _phrases(ACKNOWLEDGEMENTS), _phrases(THANKS)
_KNOWN = _AGREEMENTS | _ACKNOWLEDGEMENTS | _THANKS | _phrases(PLEASE)
_LONGEST = max(map(len, _KNOWN))


def is_bare_yes(message: str) -> bool:
    """Whether the message agrees and says nothing else. Any other word or mark, a "?" included, is not consent."""
    said, phrases = _words(message), set()
    if not NO_YES.isdisjoint(pairwise(said)):
        return False
    while said:
        openings = (said[:length] for length in range(_LONGEST, 0, -1))
        phrase = next((each for each in openings if each in _KNOWN), None)
        if phrase is None:
            return False
        phrases.add(phrase)
        said = said[len(phrase) :]
    return bool(phrases & _AGREEMENTS or (phrases & _ACKNOWLEDGEMENTS and not phrases & _THANKS))


def _words(message: str) -> tuple[str, ...]:
    skin_tone = "Sk"
    plain = (mark for mark in fold(message) if mark != "'" and unicodedata.category(mark) != skin_tone)
    return tuple("".join(run) for is_gap, run in groupby(plain, SEPARATORS.__contains__) if not is_gap)
