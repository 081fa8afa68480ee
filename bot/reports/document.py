"""An evaluation as one HTML file, which needs nothing else to open."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from bot.conversations.reasons import in_words
from bot.core.text import percent
from bot.evaluation.figures import CONFIDENT, Evaluation, Figure
from bot.evaluation.trials import Trial
from bot.reports import charts
from bot.trust.signals import SIGNALS
from models.base import now


def as_html(
    name: str,
    model: str,
    budget: float,
    evaluation: Evaluation,
    trials: Sequence[Trial],
    reasoning: dict[str, Figure] | None,
) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined)
    jinja.filters.update(image=_image, in_words=in_words, percent=percent)
    return jinja.from_string((Path(__file__).parent / "evaluation.html").read_text("utf-8")).render(
        name=name,
        model=model,
        today=now().date(),
        budget=budget,
        e=evaluation,
        reasoning=reasoning,
        confident=CONFIDENT,
        meanings=SIGNALS,
        reliability=charts.reliability_diagram(evaluation.reliability),
        risk_coverage=charts.risk_coverage_curve(evaluation.risk_coverage, budget),
        mistakes=[trial for trial in trials if trial.is_answer and not trial.is_right],
        unanswered=[trial for trial in trials if trial.asked.evidence and not trial.is_answer],
    )


def _image(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
