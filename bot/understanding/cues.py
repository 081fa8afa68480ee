"""Two things that the small models miss, and the large one is asked: a parcel has not come, a request is taken back."""

from bot.calibration.linear import sigmoid
from bot.calibration.probe import shipped_probe
from bot.runtime import Encoders
from bot.understanding.meaning import Arrival

LONGEST_MESSAGE = 600


def arrival(message: str, encoders: Encoders, least_chance: float) -> Arrival | None:
    (leaning,) = encoders.scholar().leanings([about_arrival(message)])
    log_odds = {each: shipped_probe(each).log_odds(leaning) for each in Arrival}
    likeliest = max(log_odds, key=log_odds.__getitem__)
    return likeliest if sigmoid(log_odds[likeliest]) > least_chance else None


def withdraws(message: str, encoders: Encoders) -> bool:
    (leaning,) = encoders.scholar().leanings([about_withdrawal(message)])
    return shipped_probe("withdraws").log_odds(leaning) > 0


def about_arrival(message: str) -> str:
    question = "Does the customer only report that their parcel has not arrived yet?"
    return f'A customer writes to a shop: "{message[:LONGEST_MESSAGE]}"\n{question}'


def about_withdrawal(message: str) -> str:
    earlier = "A customer asked a shop for a refund, a return or a change to their order."
    question = "Is the customer now withdrawing that request?"
    return f'{earlier} Later they write: "{message[:LONGEST_MESSAGE]}"\n{question}'
