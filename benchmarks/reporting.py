import json

from bot.calibration.linear import FITTED, shipped
from bot.calibration.metrics import Estimate


def save(name: str, fitted: dict) -> None:
    (FITTED / f"{name}.json").write_text(json.dumps(fitted, indent=1) + "\n")
    shipped.cache_clear()


def in_words(figure: Estimate | None) -> str:
    return f"{figure.value:.3f} ({figure.low:.2f} to {figure.high:.2f})" if figure else "undefined"
