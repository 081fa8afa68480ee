"""One act and one tag for a part, from the tagger's reading and the classifier's. The floor outranks both."""

from dataclasses import dataclass

from bot.core import intents
from bot.core.text import is_pleasantry, is_thanks
from bot.runtime import Encoders
from bot.runtime.asking import Asks
from bot.runtime.tagging import Tagged
from bot.understanding import context, cues, second_opinion
from bot.understanding.classifier import SURE, Tag, classifier
from bot.understanding.consent import is_bare_yes
from bot.understanding.house_rules import HouseRules
from bot.understanding.meaning import INTENT_OF, SMALL_TALK, Act, Arrival, Details, Part, Situation, Slot
from models.approvals import Kind
from models.conversations import Risk

CERTAIN = 0.85
"""How sure the tagger must be to overrule the classifier."""
KIND_OF = {"refund": Kind.REFUND, "return_exchange": Kind.RETURN, "address_change": Kind.ADDRESS}
FREE_TEXT = (Slot.REASON, Slot.WANTED, Slot.ITEMS)
ABOUT_FINDING = (Act.LACKS, Act.RESEND)
MAY_COMPLAIN = (Act.INFORM, Act.GREETING)
SHORTEST_COMPLAINT = 5
"""In words. The question model cannot tell what fewer mean without the conversation."""


@dataclass(frozen=True)
class Settler:
    rules: HouseRules
    encoders: Encoders

    def act(self, situation: Situation, tagged: Tagged, details: Details, tag: Tag) -> Act:
        if is_bare_yes(situation.message):
            return Act.CONSENT
        act, chance = likeliest(tagged)
        is_midway = situation.awaited is not None
        if details.code or (is_midway and details and act in (*SMALL_TALK, Act.NOISE)):
            return Act.INFORM
        is_of_no_order = act is Act.STATUS and not (details or situation.knows_an_order)
        if is_of_no_order and (tag.intent in intents.ABOUT_A_PRODUCT or self._asks_for_a_rule(situation)):
            return Act.QUESTION
        if (
            act is Act.REQUEST
            and not (is_midway or details.order_number)
            and self._only_asks(situation.message, tagged)
        ):
            return Act.QUESTION
        is_chat = is_pleasantry(situation.message)
        if situation.awaited in FREE_TEXT and act in (*SMALL_TALK, Act.DROP) and chance < CERTAIN and not is_chat:
            return Act.INFORM
        if is_chat and tag.intent == intents.SMALL_TALK and act in (Act.QUESTION, Act.OTHER):
            return Act.GREETING  # "Are you a bot?"
        if is_midway or chance >= CERTAIN:
            return act
        if tag.intent == intents.ORDER_STATUS and act is not Act.QUESTION:
            return Act.STATUS
        # Taken for small talk, a question would be dropped in silence.
        is_doubtful_chat = act in (*SMALL_TALK, *ABOUT_FINDING, Act.DROP) and tag.intent != intents.SMALL_TALK
        return Act.QUESTION if is_doubtful_chat else act

    def tag(self, situation: Situation, act: Act, tagged: Tagged, details: Details, tag: Tag) -> Tag:
        if act is Act.QUESTION or (act in (Act.OTHER, Act.REQUEST) and not situation.awaited):
            tag = self._on_second_thought(situation.message, tagged, tag)
        elif act in MAY_COMPLAIN and not (situation.awaited or details.order_number or details.email):
            tag = self._if_it_complains(situation.message, tagged, tag)
        if tag.risk is Risk.HIGH and not self._is_a_false_alarm(situation, act, tagged, details, tag):
            return tag
        if _is_about_an_order(situation, act, details):
            status = self._named(intents.ORDER_STATUS, tag.confidence)
            is_new = act is Act.STATUS and not situation.knows_an_order
            return self._in_context(situation, status) if is_new and not situation.request else status
        if tag.risk is Risk.HIGH:
            tag = self._named(intents.SMALL_TALK, 0.0)
        elif act is Act.REQUEST and tagged.acts[act] >= CERTAIN and (kind := _kind_read(tagged)):
            return Tag(INTENT_OF[kind], Risk.HIGH, tagged.acts[act])
        elif tag.intent == intents.ORDER_STATUS:  # "Will I get a tracking link?"
            tag = self._named(intents.SHIPPING, 0.0)
        return tag if situation.request else self._in_context(situation, tag)

    def arrival(self, situation: Situation, act: Act, tag: Tag) -> Arrival | None:
        is_a_guess = tag.risk is Risk.HIGH and tag.confidence < SURE
        is_about_a_parcel = tag.intent == intents.DAMAGED_OR_MISSING or act is Act.STATUS or is_a_guess
        is_settled = tag.intent in self.rules.changes or classifier(self.encoders).floor(situation.message)
        if not is_about_a_parcel or is_settled or situation.request or act is Act.DROP:
            return None
        return cues.arrival(situation.message, self.encoders)

    def only_acknowledges(self, situation: Situation, whole: Part) -> bool:
        """After the team has spoken, naming the refund is seldom asking for another."""
        is_in_doubt = situation.follows_the_team and whole.tag.intent in INTENT_OF.values() and not situation.awaited
        if not is_in_doubt or "?" in situation.message or classifier(self.encoders).floor(situation.message):
            return False
        return cues.only_acknowledges(situation.message, self.encoders)

    def withdraws(self, situation: Situation, whole: Part) -> bool:
        if not situation.filed or situation.awaited or whole.act is Act.CONSENT or is_thanks(situation.message):
            return False
        asks_again = whole.act is Act.REQUEST and whole.kind in situation.filed
        return not asks_again and cues.withdraws(situation.message, self.encoders)

    def _on_second_thought(self, message: str, tagged: Tagged, tag: Tag) -> Tag:
        """The floor and the shop's own rules are not open to one."""
        built_in = classifier(self.encoders)
        if built_in.floor(message) or (tag.risk is Risk.HIGH and tag.intent in self.rules.changes):
            return tag
        is_risky = second_opinion.is_risky(message, tagged, self.encoders)
        if is_risky == (tag.risk is Risk.HIGH):
            return tag
        weighed = built_in.weigh(message)
        other = weighed.if_risky if is_risky else weighed.if_harmless
        return self._named(other.intent, other.confidence)

    def _asks_for_a_rule(self, situation: Situation) -> bool:
        """ "Is a receipt included with my order?" is not about where one is."""
        asking = self.encoders.question_model().read(situation.message)
        return not situation.awaited and asking.chance(Asks.POLICY) >= CERTAIN

    def _only_asks(self, message: str, tagged: Tagged) -> bool:
        """ "Is six weeks too late to return boots?" has a request's words, and asks for the rule."""
        asking = self.encoders.question_model().read(message)
        if asking.chance(Asks.PERSON, Asks.NONE) > 1 - CERTAIN or classifier(self.encoders).floor(message):
            return False
        return not second_opinion.is_risky(message, tagged, self.encoders)

    def _if_it_complains(self, message: str, tagged: Tagged, tag: Tag) -> Tag:
        """With no request under way, "I ordered a large and this is a small" gives no detail. It reports a fault."""
        wants_a_person = self.encoders.question_model().read(message).chance(Asks.PERSON) >= CERTAIN
        is_a_sentence = len(message.split()) >= SHORTEST_COMPLAINT
        if tag.risk is Risk.HIGH or not (wants_a_person and is_a_sentence):
            return tag
        return self._on_second_thought(message, tagged, tag)

    def if_approved(self, message: str, tag: Tag) -> Tag:
        """For a question that a manager has answered word for word. The floor and the shop's own rules still hold."""
        built_in = classifier(self.encoders)
        is_settled = tag.risk is not Risk.HIGH or built_in.floor(message) or tag.intent in self.rules.changes
        return tag if is_settled else self._named(built_in.weigh(message).if_harmless.intent, 0.0)

    def _is_a_false_alarm(self, situation: Situation, act: Act, tagged: Tagged, details: Details, tag: Tag) -> bool:
        """The classifier sees no conversation, so a bare "I don't have the number" sounds like trouble to it."""
        is_only_details = act is Act.INFORM and bool(details.order_number or details.email or details.code)
        is_harmless = act in (*ABOUT_FINDING, Act.THANKS, Act.WAIT) or (act is Act.DROP and situation.awaited)
        if tagged.acts.get(act, 0) < CERTAIN or not (is_harmless or (is_only_details and not details.reason)):
            return False
        return tag.intent not in self.rules.changes and not classifier(self.encoders).floor(situation.message)

    def _in_context(self, situation: Situation, tag: Tag) -> Tag:
        asked = [said.text for said in situation.history if said.by_shopper]
        if not asked:
            return tag
        last = situation.history[-1]
        earlier = tag if situation.awaited else self.rules.classify(asked[-1], self.encoders)
        return context.in_context(situation.message, tag, asked[-1], earlier, "" if last.by_shopper else last.text)

    def _named(self, intent: str, confidence: float) -> Tag:
        return Tag(intent, self.rules.intents()[intent].risk, confidence)


def likeliest(tagged: Tagged) -> tuple[Act, float]:
    act = max(tagged.acts, key=tagged.acts.__getitem__)
    return Act(act), tagged.acts[act]


def kind_of(act: Act, tagged: Tagged, tag: Tag) -> Kind | None:
    if act is Act.REQUEST:
        return _kind_read(tagged)
    return KIND_OF.get(tag.intent) if tag.confidence >= SURE and act is not Act.DROP else None


def _kind_read(tagged: Tagged) -> Kind | None:
    kind = max(tagged.kinds, key=tagged.kinds.__getitem__)
    return Kind.__members__.get(kind.upper())


def _is_about_an_order(situation: Situation, act: Act, details: Details) -> bool:
    if act in (Act.STATUS, *ABOUT_FINDING) or details.code:
        return True
    if situation.awaited:
        return act is Act.INFORM and bool(details.order_number or details.email)
    is_whole = bool(details.order_number and details.email)
    return is_whole or (act is Act.INFORM and situation.knows_an_order and bool(details.order_number or details.email))
