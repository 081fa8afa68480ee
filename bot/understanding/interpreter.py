"""The local interpreter: a tagger for what a message does and gives, and a classifier for its intent and risk."""

from collections.abc import Callable
from dataclasses import replace

from bot.core import intents
from bot.core.intents import DAMAGED_OR_MISSING, HUMAN
from bot.core.text import words
from bot.knowledge.questions import Question, Said
from bot.knowledge.search import Knowledge
from bot.runtime.asking import Asks
from bot.runtime.tagging import Tagged
from bot.understanding import buttons, parts, typed_addresses
from bot.understanding.classifier import SURE, Tag
from bot.understanding.details import LONGEST_DETAIL, count_in, details_in, lone_number
from bot.understanding.house_rules import HouseRules
from bot.understanding.language_detection import ENGLISH, language_of
from bot.understanding.manner import manner_of
from bot.understanding.meaning import SMALL_TALK, Act, Details, Edit, Item, Part, Situation, Slot, Understanding
from bot.understanding.settling import Settler, kind_of, likeliest
from models.approvals import Kind
from models.conversations import Risk

MATTERS = (Act.QUESTION, Act.STATUS, Act.REQUEST, Act.OTHER)
IN_ANY_LANGUAGE = (Slot.ADDRESS, Slot.ORDER, Slot.CODE)
LONGEST_BARE_UNIT = 3
"""In digits. "#1047" is an order, and "#12" an apartment."""


class LocalInterpreter:
    def __init__(self, knowledge: Knowledge, house_rules: Callable[[], HouseRules]) -> None:
        self._knowledge, self._house_rules = knowledge, house_rules
        self._encoders = knowledge.encoders

    def read(self, situation: Situation) -> Understanding:
        if not situation.message:
            return Understanding(())
        settler = Settler(self._house_rules(), self._encoders)
        if situation.wants_person:
            return Understanding((self._asking_for_a_person(situation, settler),))
        situation = self.after_a_choice(situation)
        whole = self._part(situation, settler)
        language = language_of(situation.message, self._knowledge.index().speller)
        gives_a_detail = situation.awaited in IN_ANY_LANGUAGE and whole.act is Act.INFORM
        if language != ENGLISH and not (gives_a_detail or whole.details.addresses):
            tag = settler.rules.classify(situation.message, self._encoders)
            return Understanding(
                (Part(situation.message, Act.OTHER, tag, whole.question, history=situation.history),), language
            )
        withdraws = not buttons.pressed(situation) and settler.withdraws(situation, whole)
        if not withdraws and settler.only_acknowledges(situation, whole):
            thanks = replace(whole, act=Act.THANKS, tag=Tag(intents.SMALL_TALK, Risk.LOW, SURE), kind=None)
            return Understanding((replace(thanks, details=Details()),))
        return Understanding(self._parts(situation, whole, settler), withdraws=withdraws)

    def reread(self, situation: Situation, locally: Understanding) -> Understanding:
        return locally

    def whole(self, situation: Situation) -> Part:
        """The message as one matter."""
        return self._part(situation, Settler(self._house_rules(), self._encoders))

    def _asking_for_a_person(self, situation: Situation, settler: Settler) -> Part:
        tag = settler.rules.classify(situation.message, self._encoders)
        if tag.risk is not Risk.HIGH:
            tag = Tag(HUMAN, Risk.HIGH, 1.0)
        return Part(situation.message, Act.OTHER, tag, Question(situation.message, situation.message))

    def after_a_choice(self, situation: Situation) -> Situation:
        """Saying which product was meant answers that question, whatever else the bot is waiting for."""
        index = self._knowledge.index()
        if chosen := buttons.with_product_chosen(situation, index.listings):
            return replace(chosen, awaited=None, has_chosen=True)
        if situation.asked_which and situation.awaited and index.names.find(index.speller.mend(situation.message)):
            return replace(situation, awaited=None)
        return situation

    def _parts(self, situation: Situation, whole: Part, settler: Settler) -> tuple[Part, ...]:
        is_only_an_address = whole.details.addresses and "?" not in situation.message
        if whole.act is Act.CONSENT or is_only_an_address or buttons.pressed(situation):
            return (whole,)
        texts = self._matters(situation)
        if len(texts) == 1:
            return (whole,)
        said = tuple(Said(True, text, situation.page) for text in texts)
        found = [
            self._part(replace(situation, message=text, history=situation.history + said[:number]), settler, situation)
            for number, text in enumerate(texts)
        ]
        found = [part for part in found if not self._is_background(part, situation)]
        return tuple(found) if found and self._is_cut_well(found, whole, situation, settler) else (whole,)

    def _is_background(self, part: Part, situation: Situation) -> bool:
        """Doubtful small talk is taken for a question when it stands alone. Beside one, it must ask something too."""
        if part.tag.risk is Risk.HIGH:
            return False
        act, _ = likeliest(self._tagged(situation, part.text))
        asks_nothing = part.act is Act.QUESTION and act in SMALL_TALK and part.question.asking.asks is Asks.NONE
        return part.act in SMALL_TALK or asks_nothing

    def _is_cut_well(self, found: list[Part], whole: Part, situation: Situation, settler: Settler) -> bool:
        """Cutting must lose no address or risk that only the whole shows, and find no risk in words out of context."""
        if whole.details.addresses and not any(part.details.addresses for part in found):
            return False
        if situation.request:
            return True
        if all(part.tag.risk is not Risk.HIGH for part in found):
            return whole.tag.risk is not Risk.HIGH
        has_a_request = any(part.act is Act.REQUEST and part.kind for part in found)
        if has_a_request or whole.tag.risk is Risk.HIGH:
            return True
        # What comes before a question is usually its background. What comes after it is a matter of its own.
        at_first_sight = settler.rules.classify(situation.message, self._encoders)
        return found[-1].act is not Act.QUESTION and found[-1].tag.risk is at_first_sight.risk is Risk.HIGH

    def _matters(self, situation: Situation) -> list[str]:
        """The message's parts. What only adds details stays with the request or lookup beside it."""
        texts = parts.split(situation.message, self._tagged(situation, situation.message))
        matters: list[str] = []
        acts: list[Act] = []
        for text in texts if len(texts) > 1 else ():
            act, _ = likeliest(self._tagged(situation, text))
            if acts and not _are_separate(acts[-1], act):
                matters[-1] += f", {text}"
                acts[-1] = act if act in MATTERS else acts[-1]
            else:
                matters.append(text)
                acts.append(act)
        return matters or texts

    def _part(self, situation: Situation, settler: Settler, message: Situation | None = None) -> Part:
        """`message` is the whole, of which this is one part."""
        text = situation.message
        tagged, tag = self._tagged(situation, text), settler.rules.classify(text, self._encoders)
        if pressed := buttons.pressed(situation):
            act, details = pressed
        else:
            details = details_in(text, tagged, expects_code=situation.expects_code)
            if (details.email or situation.awaited is Slot.ORDER) and not (details.order_number or details.code):
                details = _with_a_lone_number(details, text, tagged)
            act = Act.QUESTION if situation.has_chosen else settler.act(situation, tagged, details, tag)
            details = _with_address(details, situation, act, kind_of(act, tagged, tag))
            act = Act.INFORM if details.addresses and act is not Act.REQUEST else act
            details = _as_an_answer(details, situation, act)
        if act is Act.CONSENT and message:
            act = Act.YES  # With more in the message, it is not a bare yes.
        tag = settler.tag(replace(situation, history=(message or situation).history), act, tagged, details, tag)
        question = self._knowledge.understand(text, situation.page, situation.history, situation.product)
        if not situation.awaited and self._knowledge.approved_for(question):
            tag = settler.if_approved(text, tag)
            act = act if tag.risk is Risk.HIGH else Act.QUESTION
        kind, manner = kind_of(act, tagged, tag), manner_of(text, question)
        arrival = None if pressed else settler.arrival(situation, act, tag)
        if arrival and tag.risk is Risk.HIGH:
            kind, tag = None, Tag(DAMAGED_OR_MISSING, Risk.HIGH, max(tag.confidence, SURE))
        return Part(text, act, tag, question, manner, details, kind, situation.history, arrival=arrival)

    def _tagged(self, situation: Situation, text: str) -> Tagged:
        return self._encoders.tagger().tag(situation.awaited or "none", text)


def _are_separate(one: Act, other: Act) -> bool:
    return Act.QUESTION in (one, other) or (one in MATTERS and other in MATTERS and Act.OTHER not in (one, other))


def _with_a_lone_number(details: Details, text: str, tagged: Tagged) -> Details:
    act, _ = likeliest(tagged)
    is_an_address = bool(typed_addresses.readings(text))
    if act not in (Act.INFORM, Act.STATUS) or is_an_address:
        return details
    return replace(details, order_number=lone_number(text))


def _with_address(details: Details, situation: Situation, act: Act, kind: Kind | None) -> Details:
    text = situation.message
    if Kind.ADDRESS not in (situation.request, kind) or not any(map(str.isdigit, text)) or details.code:
        return details
    number = details.order_number
    if addresses := typed_addresses.readings(text):
        is_in_it = bool(number) and any(str(number).upper() in str(each).upper() for each in addresses)
        return Details(None if is_in_it else number, details.email, addresses=addresses)
    if act is Act.INFORM and situation.awaited in (Slot.ADDRESS, Slot.CONSENT) and not details.email:
        postcode, unit = typed_addresses.postcode_in(text), typed_addresses.unit_in(text)
        is_bare = unit == f"#{number}" and len(str(number)) > LONGEST_BARE_UNIT
        if number and (is_bare or "order" in words(text)):
            return details
        is_in_them = bool(number) and str(number) in unit
        return Details(None if is_in_them else number, postcode=postcode, unit=unit)
    return details


def _as_an_answer(details: Details, situation: Situation, act: Act) -> Details:
    """Where the bot asked for free text and nothing else is corrected, the whole message is the answer."""
    text = situation.message.strip()[:LONGEST_DETAIL]
    edits_items = any(item.edit is not Edit.NAME for item in details.items)
    if situation.awaited is Slot.REASON and details.reason:  # "It shows every fingerprint" is about no more items.
        edits_items = any(item.words and item.edit not in (Edit.NAME, Edit.EVERYTHING) for item in details.items)
    corrects = bool(details.order_number or details.email or edits_items)
    swaps = bool(details.wanted) and situation.request is Kind.EXCHANGE
    match situation.awaited, act:
        case Slot.REASON, Act.INFORM | Act.OTHER | Act.REFUSE | Act.LACKS | Act.NO if not (corrects or swaps):
            return Details(reason=text)
        case Slot.WANTED, Act.INFORM if not (corrects or details.wanted or details.reason):
            return Details(wanted=text)
        case Slot.ITEMS, Act.INFORM if not details:
            return Details(items=(Item(text, Edit.NAME),))
        case Slot.QUANTITY, Act.INFORM if all(item.edit is Edit.EVERYTHING for item in details.items):
            count = None if details.email or len(details.order_number or "") > 2 else count_in(text)
            return Details(items=(Item("", Edit.NAME, count),)) if count else details
    return details
