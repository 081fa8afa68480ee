"""Deployment settings: candor.toml in the data folder, overridden by CANDOR_* environment variables."""

import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, model_validator
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from actions.rasa.declaring import ActionRule
from bot.core.errors import CandorError

LOCAL_MODEL = "candor/reader"
EMBEDDED_BROKER = "memory://"
SHORTEST_KEY = 16
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CANDOR_", env_ignore_empty=True, frozen=True)

    home: Path
    """The data folder."""
    model: str = LOCAL_MODEL
    """Any litellm model name."""
    api_base: str | None = None
    model_timeout: float = Field(20, gt=0, le=60)
    """Seconds that one call to the model may take, from its first byte to its last."""
    model_prices: tuple[float, float] | None = None
    """US dollars for a million tokens in and out, for a model whose price litellm does not know."""
    fallback_model: str = LOCAL_MODEL
    """Drafts while the model is down or over its cap. "none" hands off instead."""
    fallback_api_base: str | None = None
    daily_cap: float = Field(20, ge=0)
    """US dollars, for a day in the shop's time zone."""
    visitor_share: float = Field(0.1, gt=0, le=1)
    """How much of the cap one visitor or sender may use."""
    reasoning: bool = False
    """Have a hosted model reason before it answers. `candor eval --compare-reasoning` shows whether that helps."""
    reasoning_effort: str | None = None
    """Passed to the model as it is: none, low, medium or high."""
    max_output_tokens: int = Field(4000, ge=100)
    """For one call, a reasoning model's thinking included."""
    model_trust: Literal["audition", "trusted", "strict"] = "audition"
    """Whether the model reads and verifies, or is only asked where the local models are unsure."""
    question_deadline: float = Field(20, gt=0, le=120)
    """Seconds after which an unclear question gets no more lookups or samples."""
    question_calls: int = Field(11, ge=1)
    """The most model calls for one question."""
    audit_share: float = Field(0.05, ge=0, le=1)
    """The share of sure drafts that are sampled anyway, to check that they repeat."""
    prepares_answers: bool = True
    """Whether a trusted hosted model writes the everyday answers, after an import."""
    answer_cache_hours: float = Field(24, ge=0)
    """How long a hosted model's verified answer to a first question is used again. 0 is never."""
    api_key: SecretStr | None = None
    """Opens POST /v1/check, POST /v1/mail and GET /metrics."""
    allowed_origins: str = "*"
    """The storefronts that may hold the widget, with commas between."""
    most_streams: int = Field(2000, ge=1)
    """For each web process."""
    most_queued_turns: int = Field(100, ge=1)
    """With this many waiting for the bot, in all processes together, further questions are refused."""
    log_format: Literal["text", "json"] = "text"
    database_url: str | None = None
    """The default is an SQLite file in the data folder."""
    broker_url: str = EMBEDDED_BROKER
    public_url: str | None = None
    """Where browsers reach this server, for sign-in links and the embed snippet."""
    slack_bot_token: SecretStr | None = None
    slack_signing_secret: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    slack_channel: str | None = None
    slack_api_url: str = "https://slack.com/api/"
    shopify_url: str | None = None
    shopify_token: SecretStr | None = None
    shopify_client_id: str | None = None
    shopify_client_secret: SecretStr | None = None
    woocommerce_url: str | None = None
    woocommerce_key: SecretStr | None = None
    woocommerce_secret: SecretStr | None = None
    woocommerce_keys_in_url: bool = False
    """For a host that strips the Authorization header. It may log the keys."""
    refresh_hours: float = Field(24, ge=0, le=8760)
    """How often imported addresses are fetched again. 0 is never."""
    sync_minutes: int = Field(15, ge=1)
    """How often a live store's products, prices and stock are fetched."""
    actions: str | None = None
    """A Python file, folder or module with the shop's own actions."""
    action_server: SecretStr | None = None
    """The webhook of a Rasa action server, such as http://localhost:5055/webhook."""
    action_domain: Path | None = None
    """Rasa's domain.yml, or a folder of such files."""
    action_rules: dict[str, ActionRule] = {}
    """By an action's name."""
    smtp_url: SecretStr | None = None
    """smtp://user:password@host:587 for STARTTLS, or smtps:// for TLS from the start."""
    mail_from: str | None = Field(None, pattern=r"^[^@\s<>]+@[^@\s<>]+$")
    imap_url: SecretStr | None = None
    """imaps://user:password@host/Folder, or imap:// for STARTTLS. The folder is INBOX unless one is named."""
    imap_seconds: float = Field(10, ge=0.1)
    """How often the mailbox is looked at."""
    mail_token_url: str | None = None
    """With it, both mail servers get an OAuth token in place of a password."""
    mail_client_id: str | None = None
    mail_client_secret: SecretStr | None = None
    mail_refresh_token: SecretStr | None = None
    """Gmail needs one. Without it, the token is asked for in the app's own name, as Microsoft 365 gives it."""
    webhook_url: SecretStr | None = None
    webhook_secret: SecretStr | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The file's values arrive as arguments, and the environment wins over them.
        return env_settings, init_settings

    @model_validator(mode="after")
    def _slack_is_whole(self) -> Self:
        if self.slack_bot_token and not self.slack_channel:
            raise ValueError("Slack needs CANDOR_SLACK_CHANNEL, the id of the channel to post in")
        if self.slack_bot_token and not (self.slack_signing_secret or self.slack_app_token):
            raise ValueError("Slack needs CANDOR_SLACK_SIGNING_SECRET (HTTP) or CANDOR_SLACK_APP_TOKEN (Socket Mode)")
        return self

    @model_validator(mode="after")
    def _mail_is_whole(self) -> Self:
        if not self.smtp_url:
            return self
        server = urlsplit(self.smtp_url.get_secret_value())
        if server.scheme not in ("smtp", "smtps") or not re.fullmatch(
            r"(.*@)?([^:@]+|\[.+\])(:\d{1,5})?", server.netloc
        ):
            raise ValueError("write CANDOR_SMTP_URL like smtp://user:password@host:587")
        if not (self.mail_from and self.public_url):
            raise ValueError("mail needs CANDOR_MAIL_FROM, and CANDOR_PUBLIC_URL for the link back into the chat")
        return self

    @model_validator(mode="after")
    def _oauth_is_whole(self) -> Self:
        needed = (self.mail_token_url, self.mail_client_id, self.mail_client_secret)
        if not (any(needed) or self.mail_refresh_token):
            return self
        if not all(needed):
            raise ValueError("OAuth needs CANDOR_MAIL_TOKEN_URL, CANDOR_MAIL_CLIENT_ID and CANDOR_MAIL_CLIENT_SECRET")
        server = urlsplit(self.mail_token_url or "")
        if server.scheme != "https" and not (server.scheme == "http" and server.hostname in LOOPBACK):
            raise ValueError("CANDOR_MAIL_TOKEN_URL must begin with https://")
        return self

    @model_validator(mode="after")
    def _mailbox_is_whole(self) -> Self:
        if not self.imap_url:
            return self
        server = urlsplit(self.imap_url.get_secret_value())
        if server.scheme not in ("imap", "imaps") or not (server.hostname and server.username and server.port != 0):
            raise ValueError("write CANDOR_IMAP_URL like imaps://user:password@host")
        if not self.smtp_url:
            raise ValueError("a mailbox needs CANDOR_SMTP_URL too, so that its mail can be answered")
        return self

    @model_validator(mode="after")
    def _webhook_is_whole(self) -> Self:
        if not self.webhook_url:
            return self
        if not self.webhook_url.get_secret_value().startswith(("http://", "https://")):
            raise ValueError("write CANDOR_WEBHOOK_URL like https://tools.shop.example/candor")
        if len(self.webhook_secret or "") < SHORTEST_KEY:
            raise ValueError(f"a webhook needs CANDOR_WEBHOOK_SECRET, of at least {SHORTEST_KEY} characters")
        return self

    @model_validator(mode="after")
    def _store_is_whole(self) -> Self:
        if self.shopify_url and self.woocommerce_url:
            raise ValueError("set CANDOR_SHOPIFY_URL or CANDOR_WOOCOMMERCE_URL, not both")
        if self.shopify_url and not (self.shopify_token or (self.shopify_client_id and self.shopify_client_secret)):
            raise ValueError("Shopify needs CANDOR_SHOPIFY_CLIENT_ID and _CLIENT_SECRET, or CANDOR_SHOPIFY_TOKEN")
        if self.woocommerce_url and not (self.woocommerce_key and self.woocommerce_secret):
            raise ValueError("WooCommerce needs CANDOR_WOOCOMMERCE_KEY and CANDOR_WOOCOMMERCE_SECRET")
        store = urlsplit(self.shopify_url or self.woocommerce_url or "https://none")
        if not (store.scheme == "https" and store.hostname) and store.hostname not in LOOPBACK:
            raise ValueError("the store's address must start with https://")
        return self

    @model_validator(mode="after")
    def _action_server_is_whole(self) -> Self:
        if self.action_server and not self.action_server.get_secret_value().startswith(("http://", "https://")):
            raise ValueError("write CANDOR_ACTION_SERVER like http://localhost:5055/webhook")
        if self.action_server and not self.action_rules:
            raise ValueError("an action server needs CANDOR_ACTION_RULES, which says when each action runs")
        return self

    @model_validator(mode="after")
    def _key_is_long(self) -> Self:
        if self.api_key is not None and len(self.api_key) < SHORTEST_KEY:
            raise ValueError(f"CANDOR_API_KEY needs at least {SHORTEST_KEY} characters")
        return self

    @model_validator(mode="after")
    def _broker_has_a_scheme(self) -> Self:
        if "://" not in self.broker_url:
            raise ValueError("write CANDOR_BROKER_URL like redis://host:6379/0")
        return self

    @model_validator(mode="after")
    def _origins_are_origins(self) -> Self:
        if bad := [each for each in self.origins if not re.fullmatch(r"\*|https?://[^/\s*]+", each)]:
            raise ValueError(f'in CANDOR_ALLOWED_ORIGINS, write "{bad[0]}" like https://shop.example')
        return self

    @property
    def origins(self) -> list[str]:
        return [each.strip().rstrip("/").lower() for each in self.allowed_origins.split(",") if each.strip()]

    @property
    def secrets(self) -> list[str]:
        mailbox = self.imap_url and self.imap_url.get_secret_value()
        passwords = (urlsplit(url or "").password for url in (self.database_url, self.broker_url, mailbox))
        own = (value.get_secret_value() for value in vars(self).values() if isinstance(value, SecretStr))
        return [each for each in (*passwords, *own) if each]

    @property
    def has_a_live_store(self) -> bool:
        return bool(self.shopify_url or self.woocommerce_url)

    @property
    def storefront(self) -> str:
        """It completes the links that name only a path."""
        return next((origin for origin in self.origins if origin != "*"), "")

    @property
    def can_mail(self) -> bool:
        return self.smtp_url is not None

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.home / 'candor.db'}"


def load_settings(default_home: str = "candor") -> Settings:
    home = Path(os.environ.get("CANDOR_HOME") or user_data_path(default_home))
    file = home / "candor.toml"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        values: dict[str, Any] = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
        return Settings(**dict[str, Any](values, home=home))
    except OSError as error:
        raise CandorError(f"Cannot use the data folder {home}: {error.strerror}. Set CANDOR_HOME.") from error
    except ValidationError as error:
        where = f"{file} or the environment" if file.exists() else "the environment"
        raise CandorError(f"Bad setting in {where}: {'; '.join(map(_in_words, error.errors()))}.") from error
    except SettingsError as error:
        raise CandorError(f"Bad setting in the environment: {error}. Write it as JSON.") from error
    except ValueError as error:
        raise CandorError(f"{file} is not valid TOML: {error}") from error


def _in_words(fault: ErrorDetails) -> str:
    if fault["type"] != "extra_forbidden" or len(fault["loc"]) > 1:
        return ": ".join([*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")])
    name = str(fault["loc"][0])
    near = get_close_matches(name.lower().removeprefix("candor_"), Settings.model_fields, n=1)
    return f'there is no "{name}"' + "".join(f', but there is "{each}"' for each in near)
