"""Whether a shopper is saying that a parcel has not come. To the small models, that is one more fault."""

from bot.calibration.probe import shipped_probe
from bot.runtime import Encoders
from bot.understanding.meaning import Arrival


def read(message: str, encoders: Encoders) -> Arrival | None:
    (leaning,) = encoders.scholar().leanings([prompt(message)])
    log_odds = {arrival: shipped_probe(arrival).log_odds(leaning) for arrival in Arrival}
    likeliest = max(log_odds, key=log_odds.__getitem__)
    return likeliest if log_odds[likeliest] > 0 else None


def prompt(message: str) -> str:
    question = "Does the customer only report that their parcel has not arrived yet?"
    return f'A customer writes to a shop: "{message[:600]}"\n{question}'
