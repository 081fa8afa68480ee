"""A second call, in a fresh context, that judges a draft. It never sees the manager's tone or guidance."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.answers import forms, prompt, schemas
from bot.answers.brief import Brief
from bot.answers.drafts import Draft
from bot.answers.forms import Fault, Findings
from bot.llm.messages import Token, tokens_of
from bot.llm.model import Model, ModelFailed

FORMAT = schemas.response_format(Findings)
OF_THE_DRAFT = {Fault.UNSUPPORTED, Fault.LOST_EXCEPTION, Fault.BESIDE_THE_QUESTION}
NO_FAULTS = re.compile(r'"faults"\s*:\s*\[\s*\]')


@dataclass(frozen=True)
class Verification:
    findings: Findings
    passes: float
    """The probability with which it found no fault. Without logprobs it is 0 or 1."""


@dataclass(frozen=True)
class Verifier:
    model: Model

    def verify(self, brief: Brief, draft: Draft) -> Verification:
        evidence = brief.evidence
        numbers = {line: number for number, line in enumerate(evidence.lines, 1)}
        request = {
            "evidence": [*evidence.standing_sections(), *evidence.own_sections()],
            "conversation": brief.conversation,
            "page": brief.page,
            "question": brief.message,
            "part_of": brief.part_of,
            "reply": [
                {
                    "sentence": number,
                    "text": claim.text,
                    "lines": [numbers[line] for line in claim.cited if line in numbers],
                }
                for number, claim in enumerate(draft.claims, 1)
            ],
        }
        reply, tokens = self.model.reply(prompt.asking(prompt.VERIFYING, request), None, FORMAT)
        if (findings := forms.filled_in(Findings, reply)) is None:
            raise ModelFailed("The verdict is not in the form asked for.")
        return Verification(findings, _chance_of_no_fault(findings, reply, tokens))


def _chance_of_no_fault(findings: Findings, reply: str, tokens: Sequence[Token]) -> float:
    if OF_THE_DRAFT.intersection(findings.faults):
        return 0.0
    said = NO_FAULTS.search(reply)
    own = tokens_of(said[0], tokens) if said else []
    return min((math.exp(min(token.logprob, 0)) for token in own if {"[", "]"} & set(token.text)), default=1.0)
