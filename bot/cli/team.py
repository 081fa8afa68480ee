"""Commands for running the desk."""

import json
from dataclasses import asdict
from datetime import timedelta
from typing import Annotated

import typer

from bot.errors import CandorError

slack = typer.Typer(help="Set up Slack.", no_args_is_help=True)


def invite(
    name: Annotated[str, typer.Argument(help="The name that shoppers will see.")],
    manager: Annotated[bool, typer.Option("--manager", help="Let them see more than the inbox.")] = False,
) -> None:
    """Print a one-time sign-in link for /admin, valid for a day."""
    from bot.cli.home import open_home
    from bot.handoff import staff

    if not name.strip():
        raise CandorError("The name is empty.")
    db, settings = open_home()
    with db.write() as session:
        token = staff.invite(session, name.strip(), is_manager=manager)
    typer.echo(f"{(settings.public_url or 'http://127.0.0.1:8000').rstrip('/')}/admin/sign-in?token={token}")


def stats(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How far back to count.")] = 30,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Print the dashboard's figures."""
    from bot.cli.home import open_home
    from bot.reports.overview import overview
    from models.base import now

    db, _ = open_home()
    with db.read() as session:
        figures = overview(session, now() - timedelta(days=days))
    if as_json:
        typer.echo(json.dumps(asdict(figures)))
        return
    rate = f"{figures.escalation_rate or 0:.0%}"
    typer.echo(
        f"{figures.conversations} conversations, {figures.handed_off} handed off ({rate}), {figures.waiting} waiting"
    )
    for reason, count in figures.reasons.items():
        typer.echo(f"{count:6}  {reason}")


@slack.command()
def manifest(
    url: Annotated[str | None, typer.Option(help="This server's public address. Leave out for Socket Mode.")] = None,
) -> None:
    """Print the manifest to create the Slack app from."""
    from bot.slack.manifest import manifest

    typer.echo(json.dumps(manifest(url), indent=2))
