import json

import numpy as np

from bot.calibration.linear import FITTED, shipped
from bot.calibration.metrics import Estimate


def save(name: str, fitted: dict) -> None:
    is_a_forest = any("trees" in model for model in fitted.get("models", []))
    layout = {"separators": (",", ":")} if is_a_forest else {"indent": 1}
    (FITTED / f"{name}.json").write_text(json.dumps(fitted, **layout) + "\n")
    shipped.cache_clear()


def in_words(figure: Estimate | None) -> str:
    return f"{figure.value:.3f} ({figure.low:.2f} to {figure.high:.2f})" if figure else "undefined"


def percentiles(seconds: list[float]) -> str:
    median, high = np.percentile(seconds, [50, 95]) * 1000
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms"
