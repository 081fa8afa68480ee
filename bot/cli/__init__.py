"""The `candor` command. Each command imports what it needs itself, so that --help stays instant."""

import logging
import sys
from typing import Annotated

import typer

from bot.cli import auditing, batch, doctor, evaluating, everyday, importing, serving, team, upkeep
from bot.core.errors import CandorError

app = typer.Typer(
    help="A support chatbot for online shops that knows when it is unsure.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serving.demo)
app.command()(serving.serve)
app.command()(serving.worker)
app.command("import")(importing.import_)
app.add_typer(everyday.app, name="everyday")
app.command()(batch.ask)
app.command()(batch.classify)
app.command()(batch.check)
app.command("eval")(evaluating.evaluate)
app.command()(auditing.audit)
app.command()(team.stats)
app.command()(doctor.doctor)
app.command()(team.invite)
app.add_typer(team.slack, name="slack")
app.command()(upkeep.migrate)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(upkeep.webhook_secret)
app.add_typer(upkeep.shopper, name="shopper")


def _say_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        typer.echo(version("candor-support"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_say_version, help="Print the version.")] = False,
) -> None:
    pass


def main() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    try:
        app()
    except CandorError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else "."))
    except Exception as error:
        _explain_a_database_fault(error)
        raise


def _explain_a_database_fault(error: Exception) -> None:
    from sqlalchemy.exc import DBAPIError

    from bot.core.database_errors import cause_of, is_of_the_surroundings

    if isinstance(error, DBAPIError) and is_of_the_surroundings(error):
        sys.exit(f"Error: {cause_of(error)}. `candor doctor` may say more.")
