"""The shop's own model as the interpreter. It settles the local one's doubts, and drafts the reply in the same call."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.answers.drafter import Brief
from bot.answers.forms import Matter, Result
from bot.answers.writer import Writer, Written
from bot.core import intents
from bot.core.text import fold, is_address, is_pleasantry, terms
from bot.knowledge.questions import Question
from bot.knowledge.search import Knowledge
from bot.llm.allowance import Allowance
from bot.llm.model import ModelFailed
from bot.understanding import buttons
from bot.understanding.classifier import Tag, classifier
from bot.understanding.details import LONGEST_DETAIL
from bot.understanding.house_rules import HouseRules
from bot.understanding.interpreter import LocalInterpreter
from bot.understanding.language_detection import ENGLISH
from bot.understanding.meaning import INTENT_OF, SMALL_TALK, Act, Details, Edit, Item, Part, Situation, Understanding
from models.approvals import Kind
from models.conversations import Risk

log = logging.getLogger(__name__)

SURE = 0.9
"""The confidence given to the intent that a model names. It is set by hand."""
NOT_A_QUESTION = (intents.SMALL_TALK, intents.OFF_TOPIC, intents.ORDER_STATUS)


@dataclass(frozen=True)
class HostedInterpreter:
    local: LocalInterpreter
    writer: Writer
    knowledge: Knowledge
    house_rules: Callable[[], HouseRules]
    is_trusted: Callable[[], bool]
    allowance: Callable[[], Allowance]

    def read(self, situation: Situation) -> Understanding:
        return self.reread(situation, self.local.read(situation))

    def reread(self, situation: Situation, locally: Understanding) -> Understanding:
        if self._is_plain(situation, locally):
            return locally
        situation = self.local.after_a_choice(situation)
        try:
            written = self.writer.consult(self._brief(situation, locally), self.allowance())
        except ModelFailed as failure:
            log.warning("%s failed: %s", self.writer.model.name, failure)
            return locally
        whole, rules = self.local.whole(situation), self.house_rules()
        if locally.language != ENGLISH and locally.parts[0].tag.risk is Risk.HIGH:
            whole = replace(whole, tag=locally.parts[0].tag)  # The models that lower a tag read only English.
        if written[0].matter is None:
            return replace(locally, parts=(replace(whole, written=written[0]),))

        parts = [self._part(each, situation, whole, rules, is_alone=len(written) == 1) for each in written]
        is_lost = whole.tag.risk is Risk.HIGH and all(part.tag.risk is not Risk.HIGH for part in parts)
        if is_lost and not self._may_lower(whole, [each.matter for each in written], rules):
            parts = [replace(whole, written=written[0])]
        matters = [part for part in parts if part.act not in SMALL_TALK or part.tag.risk is Risk.HIGH]
        language = written[0].language.lower()[:2] or ENGLISH
        drops = bool(situation.filed) and not situation.awaited and any(part.act is Act.DROP for part in parts)
        return Understanding(
            tuple(matters or parts[:1]), language, is_fluent=True, withdraws=locally.withdraws or drops
        )

    def _is_plain(self, situation: Situation, locally: Understanding) -> bool:
        """Whether a model could add nothing: a button, a greeting, a bare detail, or a case for the floor."""
        if not locally.parts or situation.wants_person or buttons.pressed(situation):
            return True
        (part, *others), message = locally.parts, situation.message
        details = part.details
        if others or locally.language != ENGLISH:
            return False
        if self.local.after_a_choice(situation).has_chosen:
            return False
        has_a_flow = bool(situation.awaited) or part.tag.risk is Risk.HIGH or part.tag.intent == intents.ORDER_STATUS
        if part.act is Act.CONSENT or (has_a_flow and (details.code or details.addresses)):
            return True
        given = terms(f"{details.order_number or ''} {details.email or ''}")
        is_a_bare_detail = bool(given) and part.act is Act.INFORM and len(terms(message)) <= len(given) + 2
        is_thanks_to_the_team = part.act is Act.THANKS and situation.follows_the_team and "?" not in message
        is_chat = is_thanks_to_the_team or (part.act in SMALL_TALK and is_pleasantry(message))
        is_for_a_person = not situation.request and not part.kind and self._is_on_the_floor(message)
        return (has_a_flow and is_a_bare_detail) or is_chat or is_for_a_person

    def _brief(self, situation: Situation, locally: Understanding) -> Brief:
        listings = self.knowledge.index().listings
        in_view = [each for each in (situation.page, situation.product, *situation.offered) if each in listings]
        questions = [part.question for part in locally.parts]
        earlier = [said.text for said in situation.history[-2:] if said.by_shopper]
        questions += [self.knowledge.understand(text, situation.page) for text in earlier]
        evidence = self.writer.gatherer.gather(situation.message, questions, filter(None, in_view))
        page = listings[situation.page].title if situation.page in listings else ""
        awaiting = " for a ".join(filter(None, [situation.awaited, situation.request]))
        return Brief(situation.message, questions[0], situation.history, evidence, page, awaiting)

    def _part(self, written: Written, situation: Situation, whole: Part, rules: HouseRules, *, is_alone: bool) -> Part:
        matter = written.matter
        assert matter
        is_cut = not is_alone and bool(matter.words) and matter.words in situation.message
        part = self.local.whole(replace(situation, message=matter.words)) if is_cut else whole
        act, tag = _act(matter, rules), self._tag(matter, part, rules)
        if tag is part.tag and tag.risk is Risk.HIGH and act is Act.QUESTION:  # The model's reading is overruled.
            act = part.act
        details = _details(matter, part)
        kind = Kind.__members__.get(matter.kind.upper()) if matter.kind else part.kind
        question = self._about_what_it_cites(written, part)
        part_of = situation.message if is_cut else ""
        written = replace(written, brief=replace(written.brief, message=part.text, part_of=part_of, question=question))
        kind = kind if kind in INTENT_OF and act is Act.REQUEST else None
        return replace(part, act=act, tag=tag, question=question, details=details, kind=kind, written=written)

    def _tag(self, matter: Matter, part: Part, rules: HouseRules) -> Tag:
        """The model may always raise the risk. The shop's own intents are known only to the local classifier."""
        known = rules.intents().get(matter.intent)
        read = Tag(known.name, known.risk, SURE) if known else replace(part.tag, confidence=0.0)
        is_the_shops_own = part.tag.intent in rules.changes and rules.changes[part.tag.intent].examples
        if read.risk is Risk.HIGH:
            return part.tag if is_the_shops_own and part.tag.risk is Risk.HIGH else read
        if part.tag.risk is Risk.HIGH:
            return read if self._may_lower(part, [matter], rules) else part.tag
        return part.tag if is_the_shops_own else read

    def _may_lower(self, part: Part, matters: list[Matter | None], rules: HouseRules) -> bool:
        if not self.is_trusted() or part.tag.intent in rules.changes or self._is_on_the_floor(part.text):
            return False
        is_a_plain_request = part.act is Act.REQUEST and part.kind and "?" not in part.text
        if is_a_plain_request or all(matter and _is_for_the_team(matter, rules) for matter in matters):
            return False
        # Guidance could talk the model down. The verifier, which never sees it, checks answers and nothing else.
        profile = self.writer.profile()
        is_verified = any(matter and _is_answered(matter, rules) for matter in matters)
        return is_verified or not (profile.guidance or profile.tone)

    def _is_on_the_floor(self, text: str) -> bool:
        return classifier(self.knowledge.encoders).floor(text) is not None

    def _about_what_it_cites(self, written: Written, part: Part) -> Question:
        listings = self.knowledge.index().listings
        handles = dict.fromkeys(line.product for line in written.draft.cited if line.product in listings)
        if not handles:
            return part.question
        return replace(
            part.question, products=tuple(listings[str(each)] for each in handles), named=True, guessed=False
        )


def _is_for_the_team(matter: Matter, rules: HouseRules) -> bool:
    """A person gets it either way, so a lower risk could only put it further back in the queue."""
    is_a_question = matter.intent not in NOT_A_QUESTION and _act(matter, rules) is Act.QUESTION
    return is_a_question and matter.result is Result.UNKNOWN


def _is_answered(matter: Matter, rules: HouseRules) -> bool:
    is_a_question = matter.intent not in NOT_A_QUESTION and _act(matter, rules) is Act.QUESTION
    return is_a_question and matter.result is Result.ANSWER and bool(matter.sentences)


def _act(matter: Matter, rules: HouseRules) -> Act:
    if matter.act in tuple(Act):
        return Act.YES if matter.act == Act.CONSENT else Act(matter.act)
    if matter.intent in INTENT_OF.values() or matter.kind:
        return Act.REQUEST
    if matter.intent in (intents.ORDER_STATUS, intents.SMALL_TALK):
        return Act.STATUS if matter.intent == intents.ORDER_STATUS else Act.GREETING
    known = rules.intents().get(matter.intent)
    return Act.OTHER if known and known.risk is Risk.HIGH else Act.QUESTION


def _details(matter: Matter, part: Part) -> Details:
    """Only what the shopper really wrote is taken from the model."""

    def if_written(words: str) -> str:
        return words.strip() if fold(words.strip()) in fold(part.text) else ""

    items = [
        Item(each.words, Edit(each.edit), each.count)
        for each in matter.items
        if if_written(each.words) or not each.words
    ]
    read = {
        "order_number": if_written(matter.order_number).lstrip("# "),
        "email": if_written(matter.email) if is_address(matter.email) else "",
        "items": tuple(items),
        "reason": if_written(matter.reason)[:LONGEST_DETAIL],
        "wanted": if_written(matter.wanted)[:LONGEST_DETAIL],
    }
    given: dict[str, Any] = {name: value for name, value in read.items() if value}
    return replace(part.details, **given)
