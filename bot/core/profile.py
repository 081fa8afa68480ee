"""The settings that a manager edits. They live in the database alone."""

import secrets
import zlib
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.appearance import Appearance
from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.core.hours import DAYS, Hours, dates_in, shifts_in
from bot.core.text import is_address, is_link
from models.base import now
from models.people import Agent
from models.settings import Setting, SettingChange

BUDGET = 0.05
PROFILE_LOCK = 0x5E77
TERMS = ("return_days", "return_fee", "exchange_fee", "fee_note")
"""An order keeps these as they were when it was placed."""


class Policy(StrEnum):
    CALIBRATED = "calibrated"
    TOKEN_RULE = "token_rule"
    """Hand off when the mean token probability is under 0.80."""


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    name: str = Field(default="Our shop", min_length=1, max_length=80)
    currency: str = ""
    """As the manager has set it, for prices in catalogues that name none."""
    found_currency: str = ""
    """As the imports show it: a code, a sign such as "$" that several currencies share, or nothing."""
    is_demo: bool = False
    budget: float = BUDGET
    """The share of plain answers that may be wrong."""
    daily_draws: int = Field(default=5, ge=3, le=100)
    """How many answers the audit draws on a usual day."""
    minutes_saved: int = Field(default=5, ge=1, le=120)
    """What a conversation would have taken an agent, for the report's estimate."""
    policy: Policy = Policy.CALIBRATED
    is_paused: bool = False
    """The bot sends nothing of its own, and hands every message to the team."""
    paused_intents: tuple[str, ...] = ()
    shadow_percent: int = Field(default=0, ge=0, le=100)
    """Of conversations, those in which every draft goes to an agent first."""

    tone: str = Field(default="", max_length=300)
    guidance: str = Field(default="", max_length=2000)
    """These two shape how a hosted model words an answer."""

    widget: Appearance = Appearance()

    time_zone: str = "UTC"
    week: tuple[str, ...] = Field(default=("",) * 7, min_length=7, max_length=7)
    """Each day's shifts, from Monday."""
    holidays: str = Field(default="", max_length=4000)
    contact_email: str = ""
    """The Reply-To of mail to shoppers."""
    manager_email: str = ""
    drafts_mail: bool = False
    """No mail is answered by itself: each goes to an agent, with the bot's draft."""
    relays: str = Field(default="", max_length=1000)
    """The addresses from which the shop's contact forms and groups write. The bot answers the shopper behind them."""
    marked_only: bool = False
    """Of what agents type, only the lines that they mark go to the shopper."""
    nudge_minutes: int = Field(default=5, ge=1, le=1440)
    reply_minutes: int = Field(default=15, ge=1, le=10_080)
    """The deadline for a first reply to a handoff, in opening hours."""
    requeue_minutes: int = Field(default=15, ge=2, le=10_080)
    mail_minutes: int = Field(default=3, ge=0, le=1440)
    idle_hours: int = Field(default=24, ge=1, le=8760)
    backed_up_from: int = Field(default=10, ge=1, le=10_000)
    """With this many waiting, shoppers are told that the team is busy."""

    retention_days: int = Field(default=0, ge=0, le=36_500)
    """How long a closed conversation keeps its text. 0 is for ever."""
    return_days: int | None = Field(default=None, ge=0, le=3650)
    """With None, the bot states no window."""
    final_sale_tag: str = Field(default="final sale", pattern=r"[^\W_]", max_length=80)
    return_fee: Decimal | None = Field(default=None, ge=0, max_digits=12, decimal_places=3)
    exchange_fee: Decimal | None = Field(default=None, ge=0, max_digits=12, decimal_places=3)
    """These two are in the shop's currency. With None, the bot says that the team will confirm any fee."""
    fee_note: str = Field(default="", max_length=300)
    terms_corrected_at: datetime | None = None
    """The terms as they were saved at that moment hold for all earlier orders too."""
    return_instructions: str = Field(default="", max_length=1000)
    return_address: str = Field(default="", max_length=300)
    return_link: str = Field(default="", max_length=500)
    """To a returns portal. {order} in it stands for the order's number."""
    late_days: int = Field(default=7, ge=1, le=365)
    """After this many an order counts as late, where the store gives no estimate."""

    def shadows(self, conversation_id: str) -> bool:
        return zlib.crc32(conversation_id.encode()) % 100 < self.shadow_percent

    @property
    def likely_country(self) -> str:
        """A currency's code starts with its country's."""
        return self.quoted_currency[:2]

    @property
    def quoted_currency(self) -> str:
        """Empty while it is unknown, and prices then have no symbol."""
        return self.currency or self.found_currency

    @property
    def has_return_terms(self) -> bool:
        """Whether a manager has set any, so that they are more than Candor's defaults."""
        is_default = all(getattr(self, name) == Profile.model_fields[name].default for name in TERMS)
        return bool(self.terms_corrected_at) or not is_default

    @property
    def hours(self) -> Hours:
        return Hours(ZoneInfo(self.time_zone), tuple(map(shifts_in, self.week)), dates_in(self.holidays))

    @property
    def relay_addresses(self) -> list[str]:
        return self.relays.lower().replace(",", " ").split()

    @field_validator("relays")
    @classmethod
    def _addresses(cls, text: str) -> str:
        if not all(map(is_address, text.replace(",", " ").split())):
            raise ValueError("write email addresses, with commas between them")
        return text

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError) as error:
            raise ValueError(f'"{name}" is unknown; write it like Europe/Berlin') from error

    @field_validator("week")
    @classmethod
    def _readable_shifts(cls, week: tuple[str, ...]) -> tuple[str, ...]:
        for day, text in zip(DAYS, week, strict=True):
            try:
                shifts_in(text)
            except ValueError as error:
                raise ValueError(f"on {day}, {error}") from error
        if any(week) and not any(map(shifts_in, week)):
            raise ValueError("give at least one day's hours. For a longer closure, use the holidays")
        return week

    @field_validator("holidays")
    @classmethod
    def _readable_dates(cls, text: str) -> str:
        dates_in(text)
        return text

    @field_validator("contact_email", "manager_email")
    @classmethod
    def _an_address(cls, text: str) -> str:
        if text and not is_address(text):
            raise ValueError(f'"{text}" is not an email address')
        return text

    @field_validator("return_days", "return_fee", "exchange_fee", mode="before")
    @classmethod
    def _unknown_if_empty(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        if not given.strip().replace(".", "", 1).isdecimal() and given.strip():
            raise ValueError("write it with digits and a point, like 7.50")
        return given.strip() or None

    @field_validator("return_link")
    @classmethod
    def _a_link(cls, text: str) -> str:
        if text and not is_link(text):
            raise ValueError("write it like https://shop.example/returns?order={order}")
        return text

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if code and not is_currency(code.upper()):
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


def profile_for_order(session: Session, placed_at: datetime | None) -> Profile:
    """Today's, with the terms that were in force when the order was placed."""
    terms: dict[str, object] = {}
    since = select(SettingChange).where(SettingChange.created_at > (placed_at or now()))
    for change in session.scalars(since.order_by(SettingChange.id.desc())):
        if change.after.get("terms_corrected_at"):
            break
        terms |= {name: value for name, value in change.before.items() if name in TERMS and value is not None}
    return changed(load_profile(session), **terms)


def save_profile(session: Session, profile: Profile) -> None:
    session.merge(Setting(name="profile", value=profile.model_dump(mode="json")))


def change_profile(session: Session, by: Agent | None = None, /, **changes: object) -> None:
    take_lock(session, PROFILE_LOCK)
    old = load_profile(session)
    save_profile(session, new := changed(old, **changes))
    if names := {name for name in changes if getattr(old, name) != getattr(new, name)}:
        before, after = (each.model_dump(mode="json", include=names) for each in (old, new))
        session.add(SettingChange(agent_id=by and by.id, before=before, after=after))


def can_undo(profile: Profile, change: SettingChange) -> bool:
    """Only while nothing that it set has been changed again."""
    return profile.model_dump(mode="json", include=set(change.after)) == change.after


def undo(session: Session, by: Agent, change_id: int) -> None:
    take_lock(session, PROFILE_LOCK)
    if not (change := session.get(SettingChange, change_id)) or not can_undo(load_profile(session), change):
        raise CandorError("That setting has been changed again since.")
    change_profile(session, by, **change.before)


def changed(profile: Profile, **changes: object) -> Profile:
    try:
        return Profile.model_validate(profile.model_dump() | changes)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][1 if fault["loc"][0] == "widget" else 0]).replace("_", " ").capitalize()
        raise CandorError(f"{name}: {fault['msg'].removeprefix('Value error, ')}.") from error


def secret(session: Session, purpose: str) -> str:
    """This installation's own key for one purpose. It is made on first use, so the session must be writable."""
    name = f"secret {purpose}"
    if not (row := session.get(Setting, name)):
        take_lock(session, PROFILE_LOCK)
        row = session.get(Setting, name) or Setting(name=name, value={"key": secrets.token_hex(32)})
        session.add(row)
    return str(row.value["key"])
