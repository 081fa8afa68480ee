"""The walk through the everyday questions, as a sheet."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.knowledge.search import Knowledge

app = typer.Typer(help="Check the answers to the questions that every shop is asked.", no_args_is_help=True)


@app.command()
def export(file: Annotated[Path, typer.Argument(dir_okay=False, help="A new CSV file.")]) -> None:
    """Write each everyday question and its answer to a sheet."""
    from bot.core.errors import CandorError
    from bot.reports import everyday_sheet

    if file.exists():
        raise CandorError(f"{file} exists already, and may hold your edits. Give another name.")
    knowledge = _knowledge()
    file.write_bytes(everyday_sheet.write(knowledge))
    typer.echo(summary(knowledge))
    typer.echo(f"In {file}, edit each answer that needs it. For the others, write {everyday_sheet.DECISIONS}.")
    typer.echo(f"Then run `candor everyday import {file}`.")


@app.command("import")
def import_(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The filled sheet.")]) -> None:
    """Save a sheet's decisions: all of them or, on any error, none."""
    from bot.knowledge.importers import read_bytes
    from bot.reports import everyday_sheet

    knowledge = _knowledge()
    typer.echo(f"Decisions saved: {everyday_sheet.apply(file.name, read_bytes(file), knowledge, None)}.")
    typer.echo(summary(knowledge))


def summary(knowledge: "Knowledge") -> str:
    from bot.reports import walk

    counts = Counter(entry.state for entry in walk.entries(knowledge))
    return f"Everyday questions. {' '.join(f'{state}: {counts[state]}.' for state in walk.Readiness if counts[state])}"


def _knowledge() -> "Knowledge":
    from bot.cli.home import open_home
    from bot.knowledge.search import Knowledge
    from bot.runtime import SHIPPED

    db, _ = open_home()
    return Knowledge(db, SHIPPED).for_model(is_local=lambda: False)
