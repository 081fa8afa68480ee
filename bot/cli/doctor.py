import typer

from bot.core.errors import CandorError


def doctor() -> None:
    """Check the database, broker, model, store, Slack and mail, and say how to mend what is wrong."""
    from bot.cli.checkups import Health, check_everything
    from bot.core.settings import load_settings

    faults = 0
    for name, finding in check_everything(load_settings()):
        typer.echo(f"{finding.verdict:<6}{name}: {finding.text}")
        if finding.remedy:
            typer.echo(f"      {finding.remedy}")
        faults += finding.verdict is Health.FAULT
    if faults:
        raise CandorError(f"{faults} of the checks failed.")
