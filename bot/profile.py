"""The settings that a manager edits. They live in the database alone."""

from enum import StrEnum

from babel.numbers import is_currency
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from sqlalchemy.orm import Session

from bot.errors import CandorError
from models.settings import Setting

BUDGET = 0.05


class Policy(StrEnum):
    CALIBRATED = "calibrated"
    TOKEN_RULE = "token_rule"
    """Hand off when the mean token probability is under 0.80."""


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    name: str = Field("Our shop", min_length=1, max_length=80)
    currency: str = "USD"
    """The currency of prices in catalogues that name none."""
    is_demo: bool = False
    budget: float = BUDGET
    """The share of plain answers that may be wrong."""
    policy: Policy = Policy.CALIBRATED

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError("write the currency as three letters, such as USD or EUR")
        return code.upper()

    @field_validator("budget")
    @classmethod
    def _workable_budget(cls, share: float) -> float:
        if not 0.005 <= share <= 0.5:
            raise ValueError("give a share from 0.005 (0.5%) to 0.5 (50%)")
        return share


def load_profile(session: Session) -> Profile:
    row = session.get(Setting, "profile")
    return Profile.model_validate(row.value if row else {})


def save_profile(session: Session, profile: Profile) -> None:
    session.merge(Setting(name="profile", value=profile.model_dump(mode="json")))


def change_profile(session: Session, **changes: object) -> None:
    save_profile(session, changed(load_profile(session), **changes))


def changed(profile: Profile, **changes: object) -> Profile:
    try:
        return Profile.model_validate(profile.model_dump() | changes)
    except ValidationError as error:
        fault = error.errors()[0]
        raise CandorError(f"{fault['loc'][0]}: {fault['msg'].removeprefix('Value error, ')}.") from error
