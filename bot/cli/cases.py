"""What the batch commands read: JSON Lines, checked whole before any work starts."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer
from pydantic import AfterValidator, BaseModel, ValidationError
from rich.console import Console
from rich.progress import Progress

from bot.conversations.masking import mask
from bot.conversations.transcript import checked
from bot.core.errors import CandorError
from bot.turn.check_request import Check


class BatchCase(BaseModel):
    id: Any = None


class MessageCase(BatchCase):
    message: Annotated[str, AfterValidator(lambda text: mask(checked(text)))]


class Earlier(BaseModel):
    role: Literal["shopper", "bot", "agent"]
    text: str


class AskCase(MessageCase):
    product: str | None = None
    history: list[Earlier] | None = None


class CheckCase(BatchCase, Check):
    pass


C = TypeVar("C", bound=BatchCase)
M = TypeVar("M", bound=BaseModel)


def read_cases(kind: type[C], batch: Path | None, **single: Any) -> list[C]:
    """The cases in the file `batch` or, without one, the single case given on the command line."""
    if (batch is None) == (next(iter(single.values())) is None):
        raise CandorError(f"Give either one {next(iter(single))} or --batch FILE.")
    if batch is None:
        return [parse_case(kind, json.dumps(single), "")]
    return read_lines(kind, batch)


def read_lines(kind: type[M], batch: Path) -> list[M]:
    try:
        lines = batch.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise CandorError(f"{batch}: cannot read it as UTF-8 text: {error}") from error
    return [parse_case(kind, line, f"{batch}, line {number}: ") for number, line in enumerate(lines, 1) if line.strip()]


def print_results(cases: Sequence[C], work: Callable[[C], dict[str, Any]]) -> None:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal) as bar:
        for case in bar.track(cases):
            typer.echo(json.dumps({"id": case.id} | work(case)))


def parse_case(kind: type[M], line: str, where: str) -> M:
    try:
        return kind.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        raise CandorError(where + ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))) from error
    except CandorError as error:
        raise CandorError(f"{where}{error}") from error
