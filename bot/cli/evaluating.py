import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.core.errors import CandorError

if TYPE_CHECKING:
    from bot.evaluation.figures import Figure, PolicyFigures


def evaluate(
    file: Annotated[Path, typer.Argument(help="Questions or whole conversations, with what is expected of each.")],
    report: Annotated[Path, typer.Option(help="Where to write the HTML report.")] = Path("candor-eval.html"),
    max_wrong: Annotated[
        float | None, typer.Option(min=0, max=1, help="Fail if a greater share of plain answers is wrong: 0.05.")
    ] = None,
    min_resolved: Annotated[
        float | None, typer.Option(min=0, max=1, help="Fail if a smaller share of answerable questions is resolved.")
    ] = None,
    compare_reasoning: Annotated[
        bool, typer.Option("--compare-reasoning", help="Run both with and without reasoning first.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
    min_passed: Annotated[
        float, typer.Option(min=0, max=1, help="For conversations: fail if a smaller share of them passes.")
    ] = 1.0,
) -> None:
    """Run the shop's own questions, and report how far the bot's confidence can be trusted."""
    from rich.console import Console
    from rich.progress import track

    from bot.cli.conversations import evaluate_conversations, holds_conversations
    from bot.cli.home import open_home
    from bot.cli.questions import read_questions
    from bot.core.settings import LOCAL_MODEL
    from bot.evaluation import figures as evaluation
    from bot.evaluation.audition import prepare
    from bot.evaluation.trials import Trial, try_question
    from bot.reports import document
    from bot.turn.shop import Shop

    if holds_conversations(file):
        if max_wrong is not None or min_resolved is not None or compare_reasoning:
            raise CandorError(f"{file.name} holds conversations, whose only limit is --min-passed.")
        evaluate_conversations(file, min_passed, as_json=as_json)
        return
    questions = read_questions(file, labelled=True)
    if report.is_dir() or not report.parent.is_dir() or report.resolve() == file.resolve():
        raise CandorError(f"Cannot write the report to {report}. Give --report a new file in an existing folder.")
    db, settings = open_home()
    if compare_reasoning and settings.model == LOCAL_MODEL:
        raise CandorError("The local reader does not reason. Set CANDOR_MODEL to compare.")

    def run(shop: Shop, title: str) -> list[Trial]:
        prepare(shop)
        return [try_question(asked, shop) for asked in track(questions, title, console=Console(stderr=True))]

    shop = Shop(db, settings)
    trials, reasoning = run(shop, "Asking"), None
    if compare_reasoning:
        other = Shop(db, settings.model_copy(update={"reasoning": not settings.reasoning}))
        others = run(other, "Again, without reasoning" if settings.reasoning else "Again, with reasoning")
        reasoning = evaluation.gain(others, trials) if settings.reasoning else evaluation.gain(trials, others)
    figures = evaluation.evaluate(trials, shop.rule())

    lines = [
        f"Resolved: {_in_words(figures.outcome.resolved)}",
        f"Wrong answers: {_in_words(figures.outcome.wrong_answers)}",
    ]
    lines += [f"Hedged: {_in_words(figures.hedging.share)}"]
    lines += [f"{what}, change with reasoning: {_in_words(change)}" for what, change in (reasoning or {}).items()]
    typer.echo(json.dumps(asdict(figures) | {"reasoning": reasoning}, default=asdict) if as_json else "\n".join(lines))
    try:
        report.write_text(
            document.as_html(file.name, settings.model, shop.profile().budget, figures, trials, reasoning), "utf-8"
        )
    except OSError as error:
        raise CandorError(f"Cannot write the report to {report}: {error.strerror}.") from error
    typer.echo(f"The report is in {report}", err=True)
    if failed := sum(trial.has_failed for trial in trials):
        raise CandorError(
            f"The model or the turn failed on {failed} of {len(trials)} questions; the log above says why."
        )
    _hold_to_limits(figures.outcome, max_wrong, min_resolved)


def _hold_to_limits(outcome: "PolicyFigures", max_wrong: float | None, min_resolved: float | None) -> None:
    wrong, resolved = (figure.value if figure else 0.0 for figure in (outcome.wrong_answers, outcome.resolved))
    if max_wrong is not None and wrong > max_wrong:
        raise CandorError(f"{wrong:.1%} of plain answers were wrong; the limit is {max_wrong:.1%}.")
    if min_resolved is not None and resolved < min_resolved:
        raise CandorError(f"{resolved:.1%} of answerable questions were resolved; the limit is {min_resolved:.1%}.")


def _in_words(figure: "Figure") -> str:
    return (
        f"{figure.value:.1%} of {figure.count} ({figure.low:.1%} to {figure.high:.1%})"
        if figure
        else "nothing to count"
    )
