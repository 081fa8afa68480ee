"""The checks behind `candor doctor`. None of them posts or mails, and only a model's audition is stored."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from pathlib import Path

from slack_sdk import WebClient
from sqlalchemy import func, select

from actions.custom import OwnActions
from actions.rasa.server import ActionServer, RemoteAction, ServerFailed, ServerUnreached
from actions.stores import Store, StoreDown
from bot import mail, runtime
from bot.core.database import Database
from bot.core.database_health import fault_of
from bot.core.errors import CandorError
from bot.core.profile import load_profile
from bot.core.settings import EMBEDDED_BROKER, LOCAL_MODEL, Settings
from bot.desk import tag_rules
from bot.evaluation import audition
from bot.jobs import outbox
from bot.jobs.outbox import DeliveryError
from bot.llm.model import Model, ModelFailed
from bot.mail import mailbox, providers
from bot.slack.client import client
from bot.slack.manifest import SCOPES
from bot.slack.posting import Refused, calling_slack
from bot.turn.backoffice import back_office
from bot.turn.shop import Shop
from bot.understanding.house_rules import load_house_rules
from bot.worker import broker
from models.base import now
from models.handoffs import Job
from models.knowledge import Generation, Passage

STALLED = timedelta(minutes=1)
LITTLE_ROOM = 200
"""In megabytes."""
NO_MESSAGES = "No message can be stored until that is mended."


class Health(StrEnum):
    FINE = "ok"
    OFF = "off"
    FAULT = "FAIL"


@dataclass(frozen=True)
class Checkup:
    verdict: Health
    text: str
    remedy: str = ""


def fine(text: str) -> Checkup:
    return Checkup(Health.FINE, text)


def fault(text: object, remedy: str) -> Checkup:
    return Checkup(Health.FAULT, str(text).strip().partition("\n")[0][:300], remedy)


def check_everything(settings: Settings) -> Iterator[tuple[str, Checkup]]:
    reached = None
    try:
        db = Database(settings.database)
        db.migrate()
    except CandorError as error:
        yield "Database", fault(error, "Check that the database runs and has room, and check CANDOR_DATABASE_URL.")
    else:
        unwritable = fault_of(db)
        reached = None if unwritable else db
        yield "Database", fault(f"{db.name}: {unwritable}", NO_MESSAGES) if unwritable else fine(db.name)
        yield "Disk", _disk(settings.home)
        yield "Knowledge", _knowledge(db)
        yield from _back_office(db, settings)
        yield "Returns", _returns(db)
        yield "Worker", _worker(db)
        yield "Alerts", _alerts(db)
    if settings.public_url and not settings.public_url.lower().startswith(("http://", "https://")):
        yield "Address", fault("links to it will not open", "Write CANDOR_PUBLIC_URL like https://chat.shop.example.")
    yield "Origins", _origins(settings)
    yield "Broker", _broker(settings)
    yield "Model", (model := _model(settings))
    if reached and model.verdict is Health.FINE and settings.model != LOCAL_MODEL:
        yield "Audition", _audition(reached, settings)
    yield from _slack(settings, reached)
    if settings.webhook_url:
        yield "Webhook", fine("its receiver verifies with the secret that `candor webhook-secret` prints")
    yield "Mail", _mail(settings)
    yield "Mailbox", _mailbox(settings, reached)


def _disk(folder: Path) -> Checkup:
    free = shutil.disk_usage(folder).free // 10**6
    found = f"{free:,} MB free in {folder}"
    return fault(found, "Free some room, or move CANDOR_HOME.") if free < LITTLE_ROOM else fine(found)


def _knowledge(db: Database) -> Checkup:
    with db.read() as session:
        count = session.scalar(select(func.count()).select_from(Passage).join(Generation).where(Generation.live))
    return fine(f"{count:,} passages") if count else Checkup(Health.OFF, "nothing yet", "Run `candor import FILE...`.")


def _back_office(db: Database, settings: Settings) -> Iterator[tuple[str, Checkup]]:
    try:
        office = back_office(db, settings)
    except CandorError as error:
        yield "Actions", fault(error, "Mend the module, or unset CANDOR_ACTIONS.")
        return
    yield "Store", _store(office.store)
    with db.read() as session:
        intents = load_house_rules(session).intents()
    own, known = (
        office.own_actions,
        {*intents, *(each for each in office.own_actions.domain.intents if isinstance(each, str))},
    )
    for intent, custom in office.custom.items():
        manner = "at once" if custom.read_only else "after approval"
        by = intent if intent in intents else f"a button for {intent}"
        unknown = fault(f'no intent is called "{intent}"', "Add it under Intents in /admin.")
        yield custom.name, fine(f"runs for {by}, {manner}") if intent in known else unknown
    if own.server:
        yield "Action server", _action_server(own, own.server)


def _action_server(own: OwnActions, server: ActionServer) -> Checkup:
    try:
        there = server.names()
    except (ServerUnreached, ServerFailed) as error:
        return fault(error, "Start it, and check CANDOR_ACTION_SERVER.")
    wanted = [name for name, custom in own.by_name.items() if isinstance(custom.action, RemoteAction)]
    if missing := [name for name in wanted if name not in there]:
        return fault(f"it has no {', '.join(missing)}", "Check the names in CANDOR_ACTION_RULES and the domain.")
    return fine(f"{len(there)} actions")


def _returns(db: Database) -> Checkup:
    with db.read() as session:
        profile = load_profile(session)
    days = profile.return_days
    window = "shoppers are told of no window" if days is None else f"shoppers are told of a {days}-day window"
    if profile.return_instructions or profile.return_address or profile.return_link:
        return fine(window)
    return Checkup(Health.OFF, f"{window}, and get no instructions", "Set your terms under Settings in /admin.")


def _store(store: Store) -> Checkup:
    try:
        found = store.check()
    except StoreDown as error:
        return fault(error, f"Check the CANDOR_{store.name.upper()}_ settings, and the permissions given in the store.")
    remedy = "Connect Shopify or WooCommerce, or import Shopify's order export."
    return fine(f"{store.name}: {found}") if found else Checkup(Health.OFF, "no orders", remedy)


def _worker(db: Database) -> Checkup:
    with db.read() as session:
        is_stalled = session.scalar(outbox.due().where(Job.due_at < now() - STALLED))
    remedy = "Start `candor serve` and, with Redis, `candor worker`."
    return fault("errands have been due for over a minute", remedy) if is_stalled else fine("nothing is overdue")


def _alerts(db: Database) -> Checkup:
    with db.read() as session:
        address = load_profile(session).manager_email
    remedy = "Give the manager's address under Settings in /admin."
    return fine(f"go to {address}") if address else Checkup(Health.OFF, "nobody is told of an outage", remedy)


def _origins(settings: Settings) -> Checkup:
    anywhere = Checkup(Health.OFF, "any site may hold the widget", "Set CANDOR_ALLOWED_ORIGINS.")
    return anywhere if "*" in settings.origins else fine(", ".join(settings.origins))


def _broker(settings: Settings) -> Checkup:
    if settings.broker_url == EMBEDDED_BROKER:
        return fine("inside the server")
    try:
        return fine(broker.reach(settings))
    except Exception as error:  # Each transport has errors of its own.
        return fault(error, "Start Redis, and check CANDOR_BROKER_URL and, for rediss://, its certificate.")


def _model(settings: Settings) -> Checkup:
    try:
        runtime.verify_all()
        runtime.load_all() if settings.model == LOCAL_MODEL else runtime.load_for_search()
    except CandorError as error:
        return fault(error, "Let this machine reach Hugging Face, or copy CANDOR_MODEL_CACHE from one that can.")
    model = Model(settings)
    try:
        if not model.is_local:
            model.write([{"role": "user", "content": '{"question": "Reply with the word OK."}'}])
    except ModelFailed as failure:
        return fault(failure, "Check CANDOR_MODEL, CANDOR_API_BASE and the provider's key, such as OPENAI_API_KEY.")
    if "daily_cap" in settings.model_fields_set and not model.has_a_price:
        return fault(f"the price of {model.name} is unknown, so the cap goes by a guess", "Set CANDOR_MODEL_PRICES.")
    guess = "" if model.has_a_price else ". Its price is unknown, so the cap goes by a guess"
    return fine(model.name + guess)


def _audition(db: Database, settings: Settings) -> Checkup:
    """It makes real drafts and verdicts, with the shop's own material."""
    try:
        held = audition.hold(Shop(db, settings))
    except (ModelFailed, CandorError) as failure:
        return fault(failure, "The model must take the shop's pages in one request, within CANDOR_MODEL_TIMEOUT.")
    results = "; ".join(f"{name.lower()}, {tally}" for name, tally in held.tallies.items())
    said = f"{results}. It took about {held.calls} calls" + (f" and ${held.cost:.2f}" if held.cost else "")
    if held.is_passed:
        return fine(said)
    return fault(
        f"it did badly: {said}", "Its drafts get a stricter gate, so more go to people. Choose a stronger model."
    )


def _slack(settings: Settings, db: Database | None) -> Iterator[tuple[str, Checkup]]:
    if not settings.slack_bot_token:
        yield "Slack", Checkup(Health.OFF, "handoffs wait in the inbox", "Start with `candor slack manifest`.")
        return
    slack = client(settings)
    try:
        with calling_slack():
            me = slack.auth_test()
    except DeliveryError as error:
        remedy = "Copy the Bot User OAuth Token from the app's OAuth & Permissions page to CANDOR_SLACK_BOT_TOKEN."
        yield "Slack token", fault(error, remedy if error.permanent else "Let this machine reach slack.com.")
        return
    yield "Slack token", fine(f"@{me.get('user')} in {me.get('team')}")
    granted = {name.lower(): value for name, value in me.headers.items()}.get("x-oauth-scopes", "")
    missing = ", ".join(scope for scope in SCOPES if scope not in granted.replace(",", " ").split())
    remedy = "Paste `candor slack manifest` into the app's App Manifest page, and reinstall the app."
    yield "Slack scopes", fault(f"missing {missing}", remedy) if missing else fine("all granted")
    invite = f"Type /invite @{me.get('user')} in it."
    yield "Slack channel", _channel(slack, settings.slack_channel or "", "CANDOR_SLACK_CHANNEL", invite)
    if db:
        with db.read() as session:
            rules = [rule for rule in tag_rules.every(session) if rule.channel]
        for rule in rules:
            yield f"Channel for {rule.name}", _channel(slack, rule.channel or "", "The tag's rule", invite)
    if settings.slack_app_token:
        yield "Slack Socket Mode", _socket_mode(slack, settings.slack_app_token.get_secret_value())


def _channel(slack: WebClient, channel_id: str, setting: str, invite: str) -> Checkup:
    try:
        with calling_slack():
            channel = slack.conversations_info(channel=channel_id)["channel"]
    except DeliveryError as error:
        is_unknown = isinstance(error, Refused) and error.code == "channel_not_found"
        remedy = f"{setting} takes the id, such as C0123456789, not the name. Is it private? {invite}"
        return fault(error, remedy if is_unknown else "Mend the scopes, then check again.")
    if channel.get("is_archived"):
        return fault(f"#{channel['name']} is archived", f"Unarchive it. {setting} can also name another.")
    return fine(f"#{channel['name']}") if channel.get("is_member") else fault(f"not in #{channel['name']}", invite)


def _socket_mode(slack: WebClient, app_token: str) -> Checkup:
    try:
        with calling_slack():
            slack.apps_connections_open(app_token=app_token)
    except DeliveryError as error:
        return fault(error, "Make an app-level token with connections:write, and set CANDOR_SLACK_APP_TOKEN.")
    return fine("the app token works")


def _mail(settings: Settings) -> Checkup:
    if not settings.smtp_url:
        return Checkup(Health.OFF, "unseen replies are not mailed", "Set CANDOR_SMTP_URL and CANDOR_MAIL_FROM.")
    try:
        with mail.connected(settings) as server:
            server.noop()
    except DeliveryError as error:
        return fault(error, providers.advice(settings, settings.smtp_url, "CANDOR_SMTP_URL"))
    return fine(f"sent as {settings.mail_from}")


def _mailbox(settings: Settings, db: Database | None) -> Checkup:
    if not settings.imap_url:
        return Checkup(Health.OFF, "none is read", "Set CANDOR_IMAP_URL, or forward mail to POST /v1/mail.")
    try:
        count = mailbox.count(settings)
    except mailbox.MailboxFailed as error:
        return fault(error, providers.advice(settings, settings.imap_url, "CANDOR_IMAP_URL"))
    if db:
        with db.read() as session:
            if stall := mailbox.stall(session, settings):
                return fault(stall.rstrip("."), "Check that a worker runs, and read its log.")
    return fine(f"{count:,} messages. Only those that come after it is connected are answered")
