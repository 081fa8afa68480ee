from pydantic import BaseModel, ConfigDict


class ActionRule(BaseModel):
    """When an action runs. Rasa keeps that in stories, so Candor must be told."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    intent: str = ""
    form: str = ""
    """The form of the domain that is filled in first."""
    needs_order: bool = False
    read_only: bool = False
