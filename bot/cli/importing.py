import json
import shlex
import sys
from dataclasses import asdict, replace
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.core.errors import CandorError

if TYPE_CHECKING:
    from bot.core.database import Database
    from bot.knowledge import records
    from bot.knowledge.importers.conventions import Conventions
    from bot.knowledge.library.import_reports import Report
    from bot.turn.shop import Shop

SKIPS_SHOWN, COLUMNS_SHOWN = 10, 40


class DecimalMark(StrEnum):
    POINT = "."
    COMMA = ","


class OnRequest(StrEnum):
    BLOGS = "blogs"
    LEGAL = "legal"


def import_(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Your shop's address, or files, folders, pages and sitemaps.")
    ],
    decimal: Annotated[
        DecimalMark | None, typer.Option(help="The decimal mark, where prices could be read either way.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report what would change, and change nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADER=MEANING", help='What a column holds, as in "Artikel=name". It is remembered.'),
    ] = None,
    currency: Annotated[str, typer.Option(metavar="CODE", help="Set the shop's currency, such as EUR.")] = "",
    include: Annotated[
        list[OnRequest] | None, typer.Option(help="Read this part of the shop's site too. It can be given twice.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Go ahead even if it removes most of what it replaces.")] = False,
) -> None:
    """Import a whole shop, or its catalogues, pages and orders: all of them or, on any error, none."""
    from rich.console import Console
    from rich.progress import Progress

    from bot import runtime
    from bot.cli.home import open_home
    from bot.core.profile import Profile, changed
    from bot.knowledge import import_choices
    from bot.knowledge.importers.website import is_address, read_address
    from bot.knowledge.library import import_documents
    from bot.turn import preparing
    from bot.turn.shop import Shop

    def shown(step: str) -> "records.Progress":
        task = bar.add_task(step, visible=False)
        return lambda done, total: bar.update(task, completed=done, total=total, visible=True)

    db, settings = open_home()
    columns, includes = _column_map(column or []), tuple(each.value for each in include or [])
    with db.read() as session:
        currency = changed(Profile(), currency=currency).currency
        conventions = import_choices.conventions(session, columns)
        conventions = replace(conventions, currency=currency or conventions.currency)
    if not dry_run:
        runtime.embedder()  # A first download has a bar of its own.
    documents = []
    with Progress(console=Console(stderr=True)) as bar:
        for path in paths:
            if is_address(path):
                progress = shown("Fetching the site")
                documents.append(
                    read_address(path, decimal, includes=includes, progress=progress, conventions=conventions)
                )
            else:
                documents += [_read(file, decimal, name, conventions) for name, file in _files(Path(path)).items()]
    _refuse_if_unused(columns, documents)
    documents = documents if yes else _confirmed(db, documents, dry_run=dry_run)
    with Progress(console=Console(stderr=True)) as bar:
        reports = import_documents(
            db, documents, dry_run=dry_run, progress=shown("Learning the text"), currency=currency
        )
    if any(each.products for each in documents) and not dry_run:
        _say_the_currency(db)
    shop = Shop(db, settings)
    if any(each.pages for each in documents) and not dry_run:
        with Progress(console=Console(stderr=True)) as bar:
            preparing.write_missing(shop, shown("Writing the everyday answers"))
    if as_json:
        counts = ("products", "variants", "pages", "orders", "macros", "added", "changed", "removed", "embedded")
        totals = {name: sum(getattr(report, name) for report in reports) for name in counts}
        skipped = sum(len(report.skipped) for report in reports)
        typer.echo(json.dumps(totals | {"skipped": skipped, "documents": [asdict(report) for report in reports]}))
        return
    typer.echo("\n".join(map(_in_words, reports)))
    if dry_run:
        typer.echo("This was a dry run: nothing was changed.")
    elif any(each.products or each.pages for each in documents):
        _say_what_is_missing(shop)


def _confirmed(db: "Database", documents: list["records.Document"], *, dry_run: bool) -> list["records.Document"]:
    from bot.knowledge.library import replacing
    from bot.knowledge.records import Unconfirmed

    try:
        return replacing.checked(db, documents)
    except Unconfirmed as question:
        if dry_run:
            typer.echo(f"{question} The import will ask first.", err=True)
        elif not (sys.stdin.isatty() and typer.confirm(f"{question} Go ahead?", err=True)):
            advice = "Nothing was imported. To go ahead, pass --yes. To keep both files, rename the new one."
            raise CandorError(f"{question} {advice}") from question
    return documents


def _say_the_currency(db: "Database") -> None:
    from bot.core.profile import load_profile

    with db.read() as session:
        profile = load_profile(session)
    if not profile.currency:
        found = profile.found_currency
        said = f"Prices are in {found}, as the import shows." if found else "Nothing says which currency prices are in."
        otherwise = "To change that" if found else "They have no symbol for now. To set it"
        typer.echo(f"{said} {otherwise}, pass --currency, or go to /admin/settings.", err=True)


def _column_map(arguments: list[str]) -> dict[str, str]:
    pairs = [argument.rpartition("=") for argument in arguments]
    if any(not header.strip() for header, _, _ in pairs):
        raise CandorError('Write --column as HEADER=MEANING, such as --column "Artikel=name".')
    return {header.strip(): "_".join(meaning.lower().split()) for header, _, meaning in pairs}


def _read(file: Path, decimal: str | None, name: str, conventions: "Conventions") -> "records.Document":
    from bot.knowledge import importers
    from bot.knowledge.importers import mapping
    from bot.knowledge.importers.table import tidy
    from bot.knowledge.records import Unmapped

    try:
        return importers.read_file(file, decimal, name, conventions)
    except Unmapped as refusal:
        sample = importers.sample(name, importers.read_bytes(file), str(refusal))
        given = conventions.columns or {}
        if unknown := [header for header in given if tidy(header) not in map(tidy, sample.header)]:
            raise Unmapped(f'{refusal}\nIt has no column "{unknown[0]}".') from refusal
        guessed = mapping.guess(sample)
        guessed = mapping.amended(guessed | dict.fromkeys(mapping.doubts(sample, guessed), "???"), given)
        arguments = (f"--column {shlex.quote(f'{header}={meaning}')}" for header, meaning in guessed.items())
        raise Unmapped(
            f"{refusal}\nSay what each column holds. Check this guess, and fill in any ???:\n"
            f"  {' '.join(islice(arguments, COLUMNS_SHOWN))}\n"
            f"The meanings are: {', '.join(mapping.MEANINGS)}."
        ) from refusal


def _refuse_if_unused(columns: dict[str, str], documents: list["records.Document"]) -> None:
    from bot.knowledge.importers.table import tidy

    wanted = set(map(tidy, columns))
    if columns and not any(wanted <= set(map(tidy, used)) for each in documents for used in each.column_maps):
        raise CandorError(f"No table has the columns {', '.join(columns)}, with a name and a price among its own.")


def _say_what_is_missing(shop: "Shop") -> None:
    from bot.cli.everyday import summary
    from bot.teaching import disagreements

    for one, other in disagreements.standing(shop.knowledge)[:SKIPS_SHOWN]:
        typer.echo(f"These may disagree: “{one.quote}” ({one.title}) and “{other.quote}” ({other.title})")
    typer.echo(summary(shop.knowledge))
    typer.echo("Check them at /admin/everyday, or with `candor everyday`.")


def _files(path: Path) -> dict[str, Path]:
    """A file, or those in a folder, each named by its path from there."""
    inside = {file.relative_to(path): file for file in sorted(path.rglob("*")) if file.is_file()}
    seen = {name.as_posix(): file for name, file in inside.items() if not _is_a_by_product(name)}
    return seen or {path.name: path}


def _is_a_by_product(name: Path) -> bool:
    """Beside a saved page, a browser puts its scripts and pictures in a folder such as "Returns_files"."""
    is_hidden = any(part.startswith((".", "~$")) for part in name.parts)
    return is_hidden or any(folder.endswith("_files") for folder in name.parent.parts)


def _in_words(report: "Report") -> str:
    if report.is_left_out:
        return f"Left out {report.skipped[0]}."
    lines = [f"{report.document} ({report.format}): {report.summary()}"]
    lines += [f"  {note}" for note in report.notes[:SKIPS_SHOWN]]
    if report.extras:
        lines.append(
            f"  Extra fields, private unless ticked in /admin: {', '.join(islice(report.extras, SKIPS_SHOWN))}"
        )
    lines += [f"  Skipped {line}" for line in report.skipped[:SKIPS_SHOWN]]
    more = len(report.skipped) - SKIPS_SHOWN
    return "\n".join(lines + ([f"  and {more} more, which --json lists"] if more > 0 else []))
