"""Commands for running the desk."""

import json
from datetime import datetime
from typing import Annotated

import typer

from bot.core.errors import CandorError

slack = typer.Typer(help="Set up Slack.", no_args_is_help=True)


def invite(
    name: Annotated[str, typer.Argument(help="The name that shoppers will see.")],
    manager: Annotated[bool, typer.Option("--manager", help="Let them see more than the inbox.")] = False,
) -> None:
    """Print a one-time sign-in link for /admin, valid for a day."""
    from bot.cli.home import open_home
    from bot.desk import staff

    if not name.strip():
        raise CandorError("The name is empty.")
    db, settings = open_home()
    with db.write() as session:
        if existing := staff.by_name(session, name.strip()):
            typer.echo(f"{existing.name} has an account already, and this link signs in as them.", err=True)
        token = staff.invite(session, name.strip(), is_manager=manager)
    if not settings.public_url:
        typer.echo("If the server is at another address, set CANDOR_PUBLIC_URL.", err=True)
    typer.echo(f"{(settings.public_url or 'http://127.0.0.1:8000').rstrip('/')}/admin/sign-in?token={token}")


def stats(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How many days to count, today included.")] = 30,
    first: Annotated[datetime | None, typer.Option("--from", formats=["%Y-%m-%d"], help="Or the first day.")] = None,
    last: Annotated[datetime | None, typer.Option("--to", formats=["%Y-%m-%d"], help="The last day.")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Print the dashboard's figures, for whole days in the shop's time zone."""
    from bot.cli.home import open_home
    from bot.conversations import outcomes
    from bot.core.profile import load_profile
    from bot.reports.figures import figures
    from bot.reports.periods import Period

    db, _ = open_home()
    with db.read() as session:
        zone = load_profile(session).hours.zone
        period = Period.of(zone, first.date() if first else None, last.date() if last else None, days)
        found = figures(session, period)
    if as_json:
        typer.echo(json.dumps(found.as_json(), default=str))
        return
    whole = found.overview
    typer.echo(f"{period}{', with sample data' if found.has_samples else ''}")
    typer.echo(f"{whole.conversations} conversations, {whole.waiting} waiting now")
    for name, words in outcomes.WORDS.items():
        typer.echo(f"{whole.outcomes[name]:6}  {words} ({whole.shares[name]}%)")
    typer.echo("Handed off for:" if whole.reasons else "Nothing was handed off.")
    for reason, count in whole.reasons.items():
        typer.echo(f"{count:6}  {reason}")


@slack.command()
def manifest(
    url: Annotated[str | None, typer.Option(help="This server's public address. Leave out for Socket Mode.")] = None,
) -> None:
    """Print the manifest to create the Slack app from."""
    from bot.slack.manifest import manifest

    typer.echo(json.dumps(manifest(url), indent=2))
