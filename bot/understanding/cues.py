"""The large model reads what the small ones take for a new request: a late parcel, a change of mind, thanks."""

from bot.calibration.probe import shipped_probe
from bot.runtime import Encoders
from bot.understanding.meaning import Arrival

LONGEST_MESSAGE = 600
SURE_OF_THANKS = 1.0
"""In log-odds. A request that is taken for thanks has to be made again, so this is above even."""


def arrival(message: str, encoders: Encoders) -> Arrival | None:
    (leaning,) = encoders.scholar().leanings([about_arrival(message)])
    log_odds = {each: shipped_probe(each).log_odds(leaning) for each in Arrival}
    likeliest = max(log_odds, key=log_odds.__getitem__)
    return likeliest if log_odds[likeliest] > 0 else None


def withdraws(message: str, encoders: Encoders) -> bool:
    (leaning,) = encoders.scholar().leanings([about_withdrawal(message)])
    return shipped_probe("withdraws").log_odds(leaning) > 0


def only_acknowledges(message: str, encoders: Encoders) -> bool:
    (leaning,) = encoders.scholar().leanings([about_acknowledgement(message)])
    return shipped_probe("acknowledges").log_odds(leaning) > SURE_OF_THANKS


def about_acknowledgement(message: str) -> str:
    question = "Is the customer making a request or a complaint?"
    return f'A shop has helped a customer, who now writes: "{message[:LONGEST_MESSAGE]}"\n{question}'


def about_arrival(message: str) -> str:
    question = "Does the customer only report that their parcel has not arrived yet?"
    return f'A customer writes to a shop: "{message[:LONGEST_MESSAGE]}"\n{question}'


def about_withdrawal(message: str) -> str:
    earlier = "A customer asked a shop for a refund, a return or a change to their order."
    question = "Is the customer now withdrawing that request?"
    return f'{earlier} Later they write: "{message[:LONGEST_MESSAGE]}"\n{question}'
