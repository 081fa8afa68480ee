"""How a model did on questions whose answers code knows. It sets the model's starting point, and proves nothing."""

from collections.abc import Callable
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy.orm import Session

from bot.calibration.calibrator import Calibrator
from bot.core.database import take_lock
from bot.core.settings import LOCAL_MODEL
from bot.trust.pipelines import Pipeline
from bot.trust.rule import uncorrected
from models.settings import Setting

MOST_MISSES = 2
AUDITION_LOCK = 0xA0D1


class Tally(BaseModel):
    right: int
    asked: int

    def __str__(self) -> str:
        return f"{self.right} of {self.asked}"


class Audition(BaseModel):
    model: str
    held_at: datetime
    cost: float
    """In US dollars."""
    answered: Tally
    declined: Tally
    """Of the questions that the catalogue cannot answer."""
    handed_off: Tally
    approved: Tally
    caught: Tally
    """These two are of the right and the wrong replies that it was given to verify."""

    @property
    def tallies(self) -> dict[str, Tally]:
        return {
            "Answered rightly": self.answered,
            "Admitted not knowing": self.declined,
            "Saw that a person was needed": self.handed_off,
            "Approved a right reply": self.approved,
            "Caught a wrong reply": self.caught,
        }

    @property
    def calls(self) -> int:
        return sum(tally.asked for tally in self.tallies.values())

    @property
    def is_passed(self) -> bool:
        """Trust rests on the verifier and on the model's sense of risk, so neither may miss at all."""
        misses = self.calls - sum(tally.right for tally in self.tallies.values())
        return misses <= MOST_MISSES and all(each.right == each.asked for each in (self.caught, self.handed_off))


def latest(session: Session, pipeline: Pipeline) -> Audition | None:
    row = session.get(Setting, _name(pipeline))
    return Audition.model_validate(row.value) if row else None


def save(session: Session, pipeline: Pipeline, audition: Audition) -> None:
    take_lock(session, AUDITION_LOCK)
    session.merge(Setting(name=_name(pipeline), value=audition.model_dump(mode="json")))


def _name(pipeline: Pipeline) -> str:
    return f"audition {pipeline.digest}"


def trusts(pipeline: Pipeline, audition: Callable[[], Audition | None]) -> bool:
    if pipeline.model == LOCAL_MODEL or pipeline.trust == "strict":
        return False
    return pipeline.trust == "trusted" or bool((held := audition()) and held.is_passed)


def shipped_for(session: Session, pipeline: Pipeline) -> Calibrator:
    """Under a model that is not trusted most drafts are the local models', so their stricter threshold holds."""
    return uncorrected("written" if trusts(pipeline, lambda: latest(session, pipeline)) else "quoted")
