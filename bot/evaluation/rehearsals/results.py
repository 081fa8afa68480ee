"""What came of each question of a rehearsal, before the change and after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations.reasons import in_words
from bot.evaluation.rehearsals import kept_tests
from bot.evaluation.trials import Trial
from models.conversations import Decision
from models.rehearsals import Rehearsal, Take

HELP = {Decision.HEDGE: 1, Decision.ANSWER: 2}
"""How far each decision answers the question. The others do not answer it at all."""


class Difference(StrEnum):
    NEWLY_HANDED_OFF = "Newly handed off"
    DIFFERENT = "Answered differently"
    NEWLY_ANSWERED = "Newly answered"


class Played(BaseModel):
    decision: Decision
    why: str
    text: str
    passes: bool
    """Only a kept test says what passing is."""

    @classmethod
    def of(cls, trial: Trial, own_labels: Mapping[str, str]) -> Self:
        reply = trial.reply
        why = in_words(reply.reason, reply.tag.intent, own_labels)
        return cls(decision=reply.decision, why=why, text=reply.text, passes=kept_tests.passes(trial))


class Comparison(BaseModel):
    message: str
    before: Played | None
    """None when nothing was changed, and the kept tests were only run."""
    after: Played
    is_answerable: bool = False

    @property
    def difference(self) -> Difference | None:
        if not self.before or self.before.decision is self.after.decision is Decision.ESCALATE:
            return None
        if self.after.decision is Decision.ESCALATE:
            return Difference.NEWLY_HANDED_OFF
        if HELP.get(self.after.decision, 0) > HELP.get(self.before.decision, 0):
            return Difference.NEWLY_ANSWERED
        return Difference.DIFFERENT if self.before.text != self.after.text else None


@dataclass(frozen=True)
class Results:
    total: int
    done: Sequence[tuple[Take, Comparison]]

    @property
    def differences(self) -> dict[Difference, list[tuple[Take, Comparison]]]:
        """The commonest questions first."""
        asked = sorted((each for each in self.done if each[0].turn_id), key=lambda each: -each[0].times)
        return {kind: [each for each in asked if each[1].difference is kind] for kind in Difference}

    @property
    def tests(self) -> list[tuple[Take, Comparison]]:
        return [(take, result) for take, result in self.done if take.test_id]

    @property
    def failing(self) -> list[tuple[Take, Comparison]]:
        return [(take, result) for take, result in self.tests if not result.after.passes]

    @property
    def resolved(self) -> tuple[int, int]:
        """Of the tests that expect an answer. This figure and the next are those of `candor eval`."""
        answerable = [result.after.passes for _, result in self.tests if result.is_answerable]
        return sum(answerable), len(answerable)

    @property
    def wrong(self) -> tuple[int, int]:
        """Of the plain answers that the tests got."""
        answers = [not result.after.passes for _, result in self.tests if result.after.decision is Decision.ANSWER]
        return sum(answers), len(answers)


def results(session: Session, rehearsal: Rehearsal) -> Results:
    takes = session.scalars(select(Take).filter_by(rehearsal_id=rehearsal.id).order_by(Take.id)).all()
    return Results(len(takes), [(take, Comparison.model_validate(take.result)) for take in takes if take.result])
