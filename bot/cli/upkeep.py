"""Commands for looking after the data."""

import json
from pathlib import Path
from typing import Annotated

import typer

shopper = typer.Typer(help="Export or erase one shopper's data.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="EMAIL|ID", help="The shopper's email, or a conversation's id.")]


def migrate() -> None:
    """Bring the database up to date. Every other command does so too."""
    from bot.cli.home import open_home

    open_home()


def backup(file: Annotated[Path, typer.Argument(dir_okay=False, help="A new file.")]) -> None:
    """Copy the whole shop into one file, while it runs."""
    from bot.cli.backups import back_up
    from bot.cli.home import open_home

    db, _ = open_home()
    typer.echo(f"Wrote {back_up(db, file):,} rows of {db.name} to {file}.")


def restore(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")]) -> None:
    """Fill an empty database, of either kind, from a backup."""
    from bot.cli import backups
    from bot.cli.home import open_home

    db, settings = open_home()
    typer.echo(f"Restored {backups.restore(file, db, settings.home):,} rows into {db.name}.")


def webhook_secret() -> None:
    """Print the webhook's secret as a Standard Webhooks library takes it."""
    from bot.core.errors import CandorError
    from bot.core.settings import load_settings
    from bot.worker.webhooks import standard_form

    if not (secret := load_settings().webhook_secret):
        raise CandorError("CANDOR_WEBHOOK_SECRET is not set.")
    typer.echo(standard_form(secret))


@shopper.command()
def export(who: Who) -> None:
    """Print what is kept about them, as JSON."""
    from bot.cli.home import open_home
    from bot.privacy import shoppers_data

    with open_home()[0].read() as session:
        typer.echo(json.dumps(shoppers_data.export(session, who), indent=2, ensure_ascii=False, default=str))


@shopper.command()
def erase(who: Who, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete their words, files and details for good, here and in the bot's Slack posts. The counts stay."""
    from bot.cli.home import open_home
    from bot.privacy import erasures, shoppers_data

    db, settings = open_home()
    with db.read() as session:
        own, every = (shoppers_data.conversations_of(session, who, mentions=each) for each in (False, True))
    for each in every:
        typer.echo(each if each in own else f"{each} (only mentions the address, and may be someone else's)", err=True)
    if not yes:
        typer.confirm(
            f"Erase {len(every)} conversations, and the address on any order, for good?", abort=True, err=True
        )
    with db.write() as session:
        erasures.note(session, settings.home, shoppers_data.erase_shopper(session, who))
    typer.echo(f"Erased {len(every)} conversations in {db.name}. A running server deletes their posts in Slack.")
