"""`candor calibrate`: open a round, label its draws, and see where the budget stands."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.core.errors import CandorError

app = typer.Typer()


@app.callback(invoke_without_command=True)
def calibrate(
    context: typer.Context,
    questions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw from real shoppers' questions, not from live traffic.")
    ] = None,
    size: Annotated[int, typer.Option(min=1, max=5000, help="How many drafts to draw.")] = 300,
    days: Annotated[int, typer.Option(min=0, max=365, help="The shortest period of live traffic to draw from.")] = 7,
    budget: Annotated[float | None, typer.Option(help="Set the share of answers that may be wrong: 0.05.")] = None,
) -> None:
    """Refit confidence on the shop's labels, and open a round that can certify the error budget."""
    if context.invoked_subcommand:
        return

    from bot.cli.home import open_home
    from bot.cli.questions import read_questions
    from bot.cli.round_draws import draw_from_file
    from bot.core.profile import change_profile
    from bot.trust import rounds
    from bot.turn.fingerprint import fingerprint

    asked = read_questions(questions, labelled=False) if questions else []
    db, settings = open_home()
    with db.read() as session:
        planned = rounds.plan(session, fingerprint(settings), size, 0 if questions else days, budget)
    typer.echo(
        f"{planned.calibrator['origin']}\nThe round's chance of passing is about {planned.chance:.0%}.", err=True
    )
    planned.file = questions.name if questions else None
    drawn = draw_from_file(asked, planned, db, settings) if questions else []
    with db.write() as session:
        change_profile(session, budget=planned.budget)
        rounds.open_round(session, planned, drawn)
    status()


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    """Say whether the budget is certified, and how far the open round has got."""
    from bot.cli.home import open_home
    from bot.core.text import percent
    from bot.reports import certificate
    from bot.trust import rounds
    from bot.trust.standing import standing
    from bot.turn.fingerprint import fingerprint

    db, settings = open_home()
    pipeline = fingerprint(settings)
    with db.write() as session:
        underway, stands = rounds.advance(session), standing(session, pipeline)
        progress = certificate.progress(session, underway, pipeline.digest) if underway else None
    last = stands.last_round
    if as_json:
        rule = {"policy": stands.rule.policy, "threshold": stands.rule.threshold}
        found = {"last_round": last and last.result, "open_round": progress and asdict(progress)}
        typer.echo(json.dumps({"status": stands.status, "why": stands.why, "budget": stands.budget} | rule | found))
        return
    typer.echo(f"The budget of {percent(stands.budget)} wrong answers is {stands.status}. {stands.why}")
    typer.echo(certificate.rule_in_words(stands))
    if last and last.result:
        typer.echo(certificate.result_in_words(last))
    if progress:
        typer.echo(
            f"{progress.words}\nLabel its draws in /admin/review, or with `candor calibrate export` and `label`."
        )


@app.command()
def export(file: Annotated[Path, typer.Argument(help="A new CSV file.")]) -> None:
    """Write the round's draws, without their scores, to a sheet with a "right" column to fill in."""
    from bot.cli.home import open_home
    from bot.cli.round_draws import sheet_of_draws

    with open_home()[0].write() as session:
        sheet = sheet_of_draws(session)
    try:
        with file.open("xb") as new:  # An existing sheet may hold an afternoon's labels.
            new.write(sheet)
    except OSError as error:
        raise CandorError(f"Cannot write {file}: {error.strerror}.") from error


@app.command()
def label(file: Annotated[Path, typer.Argument(help='The exported sheet, with yes or no under "right".')]) -> None:
    """Store a sheet's labels. Empty cells can wait for another time."""
    from bot.cli.home import open_home
    from bot.cli.round_draws import read_verdicts
    from bot.trust import rounds

    verdicts = read_verdicts(file)
    with open_home()[0].write() as session:
        rounds.label(session, verdicts)
    status()


@app.command()
def abandon(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Give up the open round. Once it has any drafts, that counts as a failed one."""
    from bot.cli.home import open_home
    from bot.reports import certificate
    from bot.trust import rounds
    from bot.trust.standing import standing
    from bot.turn.fingerprint import fingerprint

    db, settings = open_home()
    with db.read() as session:
        underway, stands = rounds.current(session), standing(session, fingerprint(settings))
        lost = underway and certificate.lost_by_abandoning(session, underway, stands)
    if lost and not yes and sys.stdin.isatty():  # A script has nobody to ask.
        typer.confirm(f"{lost} Abandon it?", abort=True, err=True)
    with db.write() as session:
        rounds.abandon(session)
    status()
