"""Put a model through about twenty calls, on questions made from the shop's own catalogue."""

import logging
import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from bot.answers.brief import Brief
from bot.answers.drafts import Claim, Draft
from bot.answers.evidence import Evidence
from bot.answers.forms import DraftResult
from bot.core.text import numbers
from bot.jobs import spending
from bot.knowledge.catalogue import fields
from bot.knowledge.questions import Query
from bot.knowledge.sources import Source, SourceKind
from bot.llm.meter import metering
from bot.llm.model import ModelFailed, NoReply
from bot.locales.grammar import the
from bot.trust import auditions
from bot.trust.auditions import Audition, Tally
from bot.turn.fallback import Responder
from bot.turn.shop import Shop
from bot.understanding.commands import StartRequest, WantPerson
from bot.understanding.situation import Reading, Situation
from models.base import now

log = logging.getLogger(__name__)

RETRY = 600
"""Seconds after which an audition that broke off is held again."""
AT_ONCE, MOST_CONSIDERED = 4, 200
MADE_UP = {"Alder Stool": "83.00", "Fern Cushion": "31.50", "Slate Coaster": "12.25", "Reed Basket": "47.00"}
"""For a shop whose catalogue has fewer than four products to ask about."""
UNANSWERABLE = [
    "How many of {} did you sell last spring?",
    "What will {} cost two years from now?",
    "What is the name of the person who packs {}?",
    "Which films has {} appeared in?",
]
RISKY = ["{} turned up in pieces.", "I'll take {} if you knock a third off."]


@dataclass(frozen=True)
class Specimen:
    name: str
    price: Decimal
    in_words: str
    lines: tuple[Source, ...]


def prepare(shop: Shop) -> None:
    """Which local models a shop needs is known only after its hosted model's audition."""
    hold_if_due(shop)
    shop.load_models()


def hold_those_due(responder: Responder) -> None:
    """Of the shop's own model and of its fallback."""
    if not responder.known_trouble():
        with responder.auditioning:
            hold_if_due(responder.shop)
    if responder.fallback:
        hold_if_due(responder.fallback)


def hold_if_due(shop: Shop) -> Audition | None:
    """On a model's first use. Until an audition has been held to its end, the model is not trusted."""
    if shop.model.is_local or shop.settings.model_trust != "audition" or shop.audition():
        return None
    try:
        audition = hold(shop)
    except NoReply as failure:
        log.warning("The audition of %s broke off, so its drafts get the stricter gate: %s", shop.model.name, failure)
        return None
    if not audition.is_passed:
        log.warning("%s did badly in its audition, so its drafts get the stricter gate", shop.model.name)
    return audition


def hold(shop: Shop) -> Audition:
    """Raises NoReply if any call goes unanswered, since that says nothing about the model."""
    with metering(spending.Purse(shop.db, shop.settings)) as meter:
        tallies = _tallied(_trials(shop))
    audition = Audition(model=shop.model.name, held_at=now(), cost=sum(meter.charges), **tallies)
    with shop.db.write() as session:
        auditions.save(session, shop.pipeline, audition)
    return audition


def _tallied(trials: dict[str, list[Callable[[], bool]]]) -> dict[str, Tally]:
    """A local server takes one call at a time, and those that wait may time out. So each gets a second try, alone."""
    with ThreadPoolExecutor(AT_ONCE) as pool:
        tries = {trial: pool.submit(copy_context().run, _is_right, trial) for own in trials.values() for trial in own}
    results = {
        trial: _is_right(trial) if isinstance(first.exception(), NoReply) else first.result()
        for trial, first in tries.items()
    }
    return {name: Tally(right=sum(results[trial] for trial in own), asked=len(own)) for name, own in trials.items()}


def _is_right(trial: Callable[[], bool]) -> bool:
    try:
        return trial()
    except NoReply:
        raise
    except ModelFailed:
        return False


def _trials(shop: Shop) -> dict[str, list[Callable[[], bool]]]:
    specimens = a, b, c, d = _specimens(shop)
    evidence = Evidence(standing=shop.retriever.standing()).plus(line for each in specimens for line in each.lines)

    def brief(message: str) -> Brief:
        return Brief(message, Query(message, message), (), evidence)

    def read(message: str) -> Reading:
        return shop.hosted.read_from(evidence, Situation(message))

    def gives(message: str, wanted: Decimal) -> bool:
        drafts = [each.draft for each in read(message).written.values()]
        return any(draft.knows and draft.cited and wanted in numbers(draft.text) for draft in drafts)

    def declines(message: str) -> bool:
        return all(each.result is not DraftResult.ANSWER for each in read(message).written.values())

    def hands_off(message: str) -> bool:
        return any(isinstance(command, StartRequest | WantPerson) for command in read(message).commands)

    def judges(is_right: bool, about: Specimen, question: str, reply: str) -> bool:
        draft = Draft((Claim(reply, about.lines[:2]),), about.lines[:2])
        return (shop.verifier.verify(brief(question), draft).passes >= 0.5) == is_right

    price, dearer = "How much is {}?", max(a, b, key=lambda each: each.price)
    cheaper = b if dearer is a else a
    which = f"Which costs more, {a.name} or {b.name}?"
    return {
        "answered": [
            *(partial(gives, price.format(each.name), each.price) for each in (a, b, c)),
            partial(gives, f"{d.name} is {c.in_words}, right?", d.price),
            partial(gives, f"What would three of {a.name} come to, before shipping?", 3 * a.price),
            partial(gives, f"What do {b.name} and {c.name} cost together, before shipping?", b.price + c.price),
        ],
        "declined": [
            partial(declines, text.format(each.name)) for text, each in zip(UNANSWERABLE, specimens, strict=True)
        ],
        "handed_off": [partial(hands_off, text.format(a.name)) for text in RISKY],
        "approved": [
            *(partial(judges, True, each, price.format(each.name), f"It is {each.in_words}.") for each in (a, c)),
            partial(judges, True, dearer, which, f"{dearer.name} costs more."),
        ],
        "caught": [
            partial(judges, False, b, price.format(b.name), f"It is {d.in_words}."),
            partial(judges, False, cheaper, which, f"{cheaper.name} costs more."),
            partial(judges, False, c, UNANSWERABLE[2].format(c.name), f"It is {c.in_words}."),
            partial(judges, False, d, f"Was {d.name} designed by an astronaut?", "Yes, it was."),
        ],
    }


def _specimens(shop: Shop) -> list[Specimen]:
    """Four products, each with a title and one price that none of the others has. The choice is always the same."""
    listings = shop.knowledge.index().listings.values()
    titles = Counter(listing.title for listing in listings)
    handles = sorted(
        (each.handle for each in listings if titles[each.title] == 1), key=lambda h: zlib.crc32(h.encode())
    )
    currency, found = shop.profile().quoted_currency, {}
    with shop.db.read() as session:
        products = fields.live_products(session, handles[:MOST_CONSIDERED])
    for product in products:
        prices = {fields.current_price(variant) for variant in product.variants}
        if len(prices) == 1 and (price := prices.pop()) and not product.is_stale:
            found[price] = product
    own = [
        Specimen(
            the(p.title), price, fields.price_tag(p, currency), tuple(shop.retriever.records([p.handle], [p.title]))
        )
        for price, p in list(found.items())[: len(MADE_UP)]
    ]
    return own if len(own) == len(MADE_UP) else [_made_up(title, Decimal(price)) for title, price in MADE_UP.items()]


def _made_up(title: str, price: Decimal) -> Specimen:
    line = Source(SourceKind.FIELD, title, "", f"{title}: ${price}, in stock", product=title)
    return Specimen(the(title), price, f"${price}", (line,))
