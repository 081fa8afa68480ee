"""`candor eval`, for a file of whole conversations."""

import json
from contextlib import suppress
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.cases import read_lines
from bot.cli.home import open_home
from bot.core.errors import CandorError
from bot.evaluation.audition import prepare
from bot.evaluation.scripts import Script, play
from bot.turn.shop import Shop


def holds_conversations(file: Path) -> bool:
    """Whether its first line has turns. A file that cannot be read is refused later, with the cause."""
    with suppress(OSError, ValueError, TypeError):
        return "turns" in json.loads(file.read_text("utf-8-sig").lstrip().partition("\n")[0])
    return False


def evaluate_conversations(file: Path, min_passed: float, *, as_json: bool) -> None:
    scripts, shop = read_lines(Script, file), Shop(*open_home())
    prepare(shop)
    played = [play(script, shop) for script in track(scripts, "Talking", console=Console(stderr=True))]
    faults = [(each.script.id or number, each.faults) for number, each in enumerate(played, 1) if each.faults]
    passed = 1 - len(faults) / len(played)
    if as_json:
        failures = [{"id": name, "faults": own} for name, own in faults]
        typer.echo(json.dumps({"conversations": len(played), "passed": passed, "failures": failures}))
    else:
        for name, own in faults:
            typer.echo(f"Conversation {name}: {'; '.join(own)}")
        typer.echo(f"Conversations passed: {passed:.1%} of {len(played)}")
    if any(each.has_crashed for each in played):
        raise CandorError("The model or a turn failed; the log above says why.")
    if passed < min_passed:
        raise CandorError(f"{passed:.1%} of the conversations passed; the limit is {min_passed:.1%}.")
