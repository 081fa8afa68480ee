"""`candor audit`: what the team's labels prove of the answers that were sent."""

import json
from typing import Annotated

import typer


def audit(as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    """Say how many of the answers that were sent can have been wrong."""
    from bot.cli.home import open_home
    from bot.core.text import counted
    from bot.reports import claims
    from bot.trust import audit, calibration
    from bot.turn.fingerprint import fingerprint

    db, settings = open_home()
    pipeline = fingerprint(settings)
    with db.write() as session:
        audit.draw(session)
        claim, waiting = audit.claim(session), len(audit.to_label(session))
        rule, tightening = (
            calibration.rule_in_force(session, pipeline),
            calibration.stored(session, pipeline).tightening,
        )
        past = claims.past_certificates(session)
    if as_json:
        more = {
            "to_label": waiting,
            "policy": rule.policy,
            "threshold": rule.threshold,
            "is_tightened": bool(tightening),
        }
        typer.echo(json.dumps(claims.as_json(claim) | more))
        return
    lines = [
        claims.in_words(claim),
        claims.progress(claim),
        claims.HOW_COUNTED,
        str(tightening or claims.rule_in_words(rule)),
    ]
    lines += [f"Waiting for a label, in Slack or at /admin/review: {counted(waiting, 'draw')}."] * bool(waiting)
    typer.echo("\n".join([*lines, *past]))
