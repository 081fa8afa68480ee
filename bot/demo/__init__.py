"""A made-up kitchen shop, as the ordinary files that a merchant would import."""

from pathlib import Path

NAME = "Wrenfield"


def files() -> list[Path]:
    return sorted((Path(__file__).parent / "shop").iterdir())
