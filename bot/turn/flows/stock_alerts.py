"""One mail when a product is back: which product, which version, and an address that is the shopper's own."""

from dataclasses import replace

from actions.identity import Proof
from bot.conversations.reasons import Reason
from bot.core import intents
from bot.core.text import EMAIL, is_address
from bot.knowledge.catalogue import fields
from bot.knowledge.catalogue.versions import label
from bot.locales import forms
from bot.turn.dialogue import Dialogue
from bot.turn.effects import AlertCancelled, AlertSet
from bot.turn.flows import codes, suggestions
from bot.turn.outcomes import Answer, Ask, Attempt, Choice, Handoff, Outcome
from bot.turn.tasks import FillingAlert, Request
from bot.understanding.commands import Question, Topic, WatchStock, Withdraw
from models.approvals import Kind
from models.knowledge import Product, Stock, Variant

MOST_STALLS, MOST_VERSIONS = 2, 8
CANCEL = Choice(forms.DONT_EMAIL_ME, Withdraw(words=forms.DONT_EMAIL_ME))


def offered_with(outcome: Outcome, question: Question, dialogue: Dialogue) -> Outcome:
    """An answer that something is sold out gets a button."""
    if not (isinstance(outcome, Answer) and len(outcome.cards) == 1 and question.topic is Topic.STOCK):
        return outcome
    product = _product(outcome.cards[0].handle, dialogue) if dialogue.shop.settings.can_mail else None
    meant = fields.named_in(product.variants, question.words) if product else []
    if not (product and meant and all(each.stock is Stock.SOLD_OUT for each in meant)):
        return outcome
    alert = WatchStock(product=product.handle, versions=tuple(map(label, meant)))
    return replace(outcome, choices=(Choice(forms.EMAIL_ME, alert),))


def watch(alert: WatchStock, dialogue: Dialogue) -> Outcome:
    is_in_another_task = dialogue.memory.request and not isinstance(dialogue.task, FillingAlert)
    if is_in_another_task or not dialogue.shop.settings.can_mail:
        return Handoff(Reason.NO_ALERT)
    handles = [alert.product] if alert.product else _products_in(alert.words, dialogue)
    if len(handles) != 1:
        offered = suggestions.choices(handles, Topic.STOCK, dialogue.shop)
        choices = (Choice(each.text, alert.model_copy(update={"product": each.product})) for each in offered)
        return _ask(alert, forms.WHICH_PRODUCT, dialogue, *choices)
    product = _product(handles[0], dialogue)
    if not product or product.is_stale or all(each.stock is Stock.UNKNOWN for each in product.variants):
        return _given_up(dialogue)
    dialogue.remember(product=product.handle)
    return _for_a_product(alert.model_copy(update={"product": product.handle}), product, dialogue)


def fill_in(form: FillingAlert, words: str, dialogue: Dialogue) -> Outcome:
    emails = [each.strip("'.") for each in EMAIL.findall(words)]
    email = next(filter(is_address, emails), form.alert.email)
    return watch(form.alert.model_copy(update={"words": words, "email": email}), dialogue)


def take_back(withdrawal: Withdraw, dialogue: Dialogue) -> Ask | None:
    """Only the button cancels an alert, since "that's all sorted then" reads as a withdrawal too."""
    if (alert := dialogue.memory.alert) and withdrawal == CANCEL.command:
        dialogue.effects.append(AlertCancelled(alert))
        dialogue.remember(alert=None)
        return Ask(Reason.SMALL_TALK, forms.ALERT_CANCELLED)
    is_just_set = dialogue.memory.last_reply == "set_an_alert"
    return Ask(Reason.SMALL_TALK, forms.ALERT_STANDS, (CANCEL,)) if is_just_set else None


def _for_a_product(alert: WatchStock, product: Product, dialogue: Dialogue) -> Outcome:
    meant = _versions_meant(alert, product, dialogue)
    sold_out = [each for each in meant if each.stock is Stock.SOLD_OUT]
    if not sold_out and all(each.stock is Stock.IN_STOCK for each in meant):
        dialogue.stop_asking()
        return Answer(Reason.STOCK_ALERT, Attempt(forms.in_stock_now(_named(product, meant)), 1.0))
    if not sold_out:
        return _given_up(dialogue)
    has_picked = bool(alert.versions)
    alert = alert.model_copy(update={"versions": tuple(map(label, sold_out))})
    if len(sold_out) > 1 and not has_picked:
        each_one = (alert.model_copy(update={"versions": (name,)}) for name in alert.versions[:MOST_VERSIONS])
        choices = (*(Choice(each.versions[0], each) for each in each_one), Choice(forms.ANY_VERSION, alert))
        return _ask(alert, forms.which_version(product.title), dialogue, *choices)
    return _to_their_address(alert, _named(product, sold_out), dialogue)


def _to_their_address(alert: WatchStock, what: str, dialogue: Dialogue) -> Outcome:
    """A storefront may let anyone register with any email, so a signed-in shopper confirms theirs too."""
    identity, code = dialogue.identity, dialogue.memory.code
    email = alert.email or (identity.email if identity else "")
    alert = alert.model_copy(update={"email": email})
    if identity and identity.proof in (Proof.CODE, Proof.MAILED) and identity.email.casefold() == email.casefold():
        dialogue.stop_asking()
        dialogue.remember(alert=alert)
        dialogue.effects.append(AlertSet(alert))
        return Answer(Reason.STOCK_ALERT, Attempt(forms.alert_set(what, email), 1.0), choices=(CANCEL,))
    if not email:
        return _ask(alert, forms.WHICH_ADDRESS, dialogue)
    is_on_its_way = code is not None and code.email == email
    if not is_on_its_way and isinstance(refusal := codes.send(email, dialogue, to_anyone=True), Handoff):
        return refusal
    return _ask(alert, forms.code_sent(email), dialogue)


def _versions_meant(alert: WatchStock, product: Product, dialogue: Dialogue) -> list[Variant]:
    """Those that this message names, or else that they have picked, or that their last message named."""
    picked = [each for each in product.variants if label(each) in alert.versions]
    if len(just_named := fields.named_in(product.variants, EMAIL.sub(" ", alert.words))) < len(product.variants):
        return [each for each in just_named if each in picked] or just_named
    if picked:
        return picked
    earlier = [said.text for said in dialogue.history if said.by_shopper][-1:]
    is_the_same_product = (
        dialogue.inquiry.memory.product == product.handle or dialogue.history != dialogue.inquiry.history
    )
    return fields.named_in(product.variants, "".join(earlier) if is_the_same_product else "")


def _products_in(words: str, dialogue: Dialogue) -> list[str]:
    """Those that they name, or else were just offered or are looking at. What is sold out is the likelier."""
    query = dialogue.shop.knowledge.understand(words, dialogue.inquiry.page, dialogue.history, dialogue.memory.product)
    in_view = [query.in_view] if query.in_view and not query.named else []
    offered = [each.product for each in dialogue.memory.buttons.values() if isinstance(each, WatchStock)]
    handles = [each.handle for each in query.products] or offered or [each.handle for each in in_view]
    with dialogue.shop.db.read() as session:
        products = fields.live_products(session, handles)
    return [each.handle for each in products if _is_sold_out(each, words)] or handles


def _is_sold_out(product: Product, words: str) -> bool:
    return any(each.stock is Stock.SOLD_OUT for each in fields.named_in(product.variants, words))


def _product(handle: str, dialogue: Dialogue) -> Product | None:
    with dialogue.shop.db.read() as session:
        return fields.live_product(session, handle)


def _named(product: Product, variants: list[Variant]) -> str:
    is_only_some = len(variants) < len(product.variants)
    return forms.named(product.title, [label(each) for each in variants[:MOST_VERSIONS]] if is_only_some else [])


def _ask(alert: WatchStock, question: str, dialogue: Dialogue, *choices: Choice) -> Outcome:
    before = dialogue.task
    is_no_further = isinstance(before, FillingAlert) and (before.question, before.alert.versions) == (
        question,
        alert.versions,
    )
    stalls = before.stalls + 1 if isinstance(before, FillingAlert) and is_no_further else 0
    if stalls >= MOST_STALLS:
        return _given_up(dialogue)
    request = Request(kind=Kind.CUSTOM, intent=intents.STOCK)
    dialogue.remember(task=FillingAlert(request=request, question=question, alert=alert, stalls=stalls))
    return Ask(Reason.REQUEST_DETAILS, question, choices)


def _given_up(dialogue: Dialogue) -> Handoff:
    dialogue.stop_asking()
    return Handoff(Reason.NO_ALERT)
