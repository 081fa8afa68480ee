"""The store and the actions that the settings name."""

from dataclasses import dataclass, field

from actions import custom
from actions.custom import Custom, OwnActions
from actions.rasa.domain import Domain
from actions.rasa.server import ActionServer
from actions.stores import Store
from actions.stores.imported import ImportedOrders
from actions.stores.shopify import Shopify
from actions.stores.shopify_api import Api
from actions.stores.woocommerce import WooCommerce
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.core.settings import Settings


@dataclass(frozen=True)
class BackOffice:
    store: Store
    custom: dict[str, Custom]
    """By intent."""
    own_actions: OwnActions = field(default_factory=OwnActions)


def back_office(db: Database, settings: Settings) -> BackOffice:
    store = _store(db, settings)
    own = _own_actions(settings, store)
    return BackOffice(store, own.by_intent, own)


def _own_actions(settings: Settings, store: Store) -> OwnActions:
    try:
        domain = Domain.read(settings.action_domain) if settings.action_domain else Domain()
    except ValueError as error:
        raise CandorError(f"CANDOR_ACTION_DOMAIN: {error}") from error
    server = ActionServer(settings.action_server.get_secret_value()) if settings.action_server else None
    try:
        return custom.gather(settings.actions, store, settings.action_rules, domain, server)
    except Exception as error:  # It is the shop's own code, and may raise anything.
        where = f"CANDOR_ACTIONS: {settings.actions}" if settings.actions else "The actions in CANDOR_ACTION_RULES"
        raise CandorError(f"{where} could not be loaded: {error}") from error


def _store(db: Database, settings: Settings) -> Store:
    if settings.shopify_url:
        token, client, secret = settings.shopify_token, settings.shopify_client_id, settings.shopify_client_secret
        app = (client, secret.get_secret_value()) if client and secret else None
        return Shopify(Api(settings.shopify_url, token.get_secret_value() if token else None, app))
    if settings.woocommerce_url and (key := settings.woocommerce_key) and (secret := settings.woocommerce_secret):
        return WooCommerce(
            settings.woocommerce_url,
            key.get_secret_value(),
            secret.get_secret_value(),
            keys_in_url=settings.woocommerce_keys_in_url,
        )
    return ImportedOrders(db.read, lambda session: load_profile(session).quoted_currency)
