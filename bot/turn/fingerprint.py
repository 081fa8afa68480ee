"""The model, prompts, settings and weights that an audition and a calibration are tied to."""

import json
from dataclasses import fields
from functools import cache
from typing import Any

from bot import runtime
from bot.answers import prompt, verifier
from bot.calibration.linear import FITTED
from bot.core.intents import built_in
from bot.core.settings import LOCAL_MODEL, Settings
from bot.runtime import SHIPPED, Encoders, order_heads
from bot.trust.pipelines import Pipeline, digest_of
from bot.understanding import hosted

SHAPING = {"model", "api_base", "model_timeout", "reasoning", "question_deadline", "question_calls", "audit_share"}
SHAPING |= {"reasoning_effort", "max_output_tokens", "model_trust"}


def fingerprint(settings: Settings, encoders: Encoders = SHIPPED) -> Pipeline:
    is_hosted = settings.model != LOCAL_MODEL
    loaders = {each.name: getattr(encoders, each.name) for each in fields(encoders)}
    behaviour = {
        "settings": settings.model_dump(include=SHAPING),
        "prompts": (prompt.ALL, hosted.format_for(reasoning=True, own_intents=True), verifier.FORMAT)
        if is_hosted
        else (),
        "weights": _weights(),
        "own models": [name for name, load in loaders.items() if load is not getattr(SHIPPED, name)],
    }
    return Pipeline(settings.model, digest_of(behaviour), settings.model_trust)


@cache
def _weights() -> list[Any]:
    models = [each.id for each in runtime.CHECKPOINTS]
    fitted = [json.loads(file.read_text("utf-8")) for file in [*sorted(FITTED.glob("*.json")), order_heads.WEIGHTS]]
    numbers = [{name: value for name, value in each.items() if name != "origin"} for each in fitted]
    return [models, digest_of(numbers), digest_of([(each.name, each.risk, each.examples) for each in built_in()])]
