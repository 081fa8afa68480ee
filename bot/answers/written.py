"""A draft that a hosted model wrote."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.answers import drafts
from bot.answers.brief import Brief
from bot.answers.citing import recited
from bot.answers.drafts import Claim, Draft, Stated
from bot.answers.evidence import Evidence
from bot.answers.forms import DraftForm, DraftResult
from bot.llm.allowance import Allowance
from bot.llm.messages import Token, tokens_of
from bot.llm.model import checked_length


@dataclass(frozen=True)
class Written:
    brief: Brief
    draft: Draft
    allowance: Allowance
    sample: Callable[[], tuple[str, ...]]
    """Asks the model again, for what else it might have said."""
    stated_result: DraftResult = DraftResult.UNKNOWN

    @property
    def result(self) -> DraftResult:
        if self.draft.knows:
            return DraftResult.ANSWER
        return DraftResult.UNKNOWN if self.stated_result is DraftResult.ANSWER else self.stated_result


def from_form(form: DraftForm, evidence: Evidence, tokens: Sequence[Token]) -> Draft:
    sentences = [each for each in form.sentences if each.text.strip()]
    if form.result is not DraftResult.ANSWER or not sentences:
        return Draft((), evidence.numbered(form.choices), knows=False)
    numbers = [number for sentence in sentences for number in sentence.lines]
    cited = evidence.numbered(numbers)
    claims = (Claim(drafts.MARKS.sub("", each.text).strip(), evidence.numbered(each.lines)) for each in sentences)
    as_json = (json.dumps(each.text, ensure_ascii=False)[1:-1] for each in sentences)
    draft = Draft(
        tuple(claims),
        cited,
        cites_missing=len(cited) < len(set(numbers)),
        tokens=tuple(token for text in as_json for token in tokens_of(text, tokens)),
        stated=Stated(form.sure) if form.sure else None,
        working=tuple(form.working),
    )
    checked_length(draft.text)
    return recited(draft, evidence.lines)
