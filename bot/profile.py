"""The settings that a manager edits. They live in the database alone."""

from babel.numbers import is_currency
from pydantic import BaseModel, ConfigDict, Field, field_validator
from sqlalchemy.orm import Session

from models.settings import Setting


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    name: str = Field("Our shop", min_length=1, max_length=80)
    currency: str = "USD"
    """The currency of prices in catalogues that name none."""
    is_demo: bool = False

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError("write the currency as three letters, such as USD or EUR")
        return code.upper()


def load_profile(session: Session) -> Profile:
    row = session.get(Setting, "profile")
    return Profile.model_validate(row.value if row else {})


def save_profile(session: Session, profile: Profile) -> None:
    session.merge(Setting(name="profile", value=profile.model_dump()))
