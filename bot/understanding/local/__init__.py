"""The local interpreter. One small model cuts a message into matters, and labels each."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.core.intents import GRAVE
from bot.core.text import clauses, fold, sentences, words
from bot.knowledge.questions import ASKS
from bot.knowledge.search import Knowledge
from bot.locales import ENGLISH, chat
from bot.runtime import order_heads
from bot.runtime.message_model import Prediction
from bot.understanding import typed_addresses
from bot.understanding.commands import (
    Chat,
    Command,
    LeaveEmail,
    Question,
    Reaction,
    SetDetails,
    StartRequest,
    Topic,
    TrackOrder,
    WantPerson,
    WatchStock,
)
from bot.understanding.house_rules import HouseRules
from bot.understanding.local import about_orders, foreign, labels, own_intents, parts, passages
from bot.understanding.local.details import details_in
from bot.understanding.local.language_detection import language_of
from bot.understanding.situation import Reading, Situation, Slot

IN_ANY_LANGUAGE = (Slot.ADDRESS, Slot.ORDER, Slot.CODE, Slot.FORM)
LONGEST_TRANSLATED = 160
SURE_OF_A_CLAUSE = 0.67


@dataclass(frozen=True)
class LocalInterpreter:
    knowledge: Knowledge
    house_rules: Callable[[], HouseRules]

    def read(self, situation: Situation) -> Reading:
        message, language = situation.message, language_of(situation.message, self.knowledge.index().speller)
        commands = self._in_english(situation)
        gives_a_detail = situation.awaited in IN_ANY_LANGUAGE and all(isinstance(each, SetDetails) for each in commands)
        if language == ENGLISH or gives_a_detail or typed_addresses.readings(message):
            return Reading((*commands, *self._in_foreign_clauses(message, commands)))
        return Reading((self._in_another_language(situation, language),), language)

    def _in_english(self, situation: Situation) -> list[Command]:
        is_long = situation.is_a_mail or len(situation.message) > passages.LONGEST
        texts = passages.split(situation.message) if is_long else [situation.message]
        commands = list(dict.fromkeys(command for text in texts for command in self._passage(text, situation)))
        return [command for command in commands if not isinstance(command, Chat)] or commands[-1:]

    def _passage(self, text: str, situation: Situation) -> list[Command]:
        whole = self._matter(text, situation)
        is_a_statement = "?" not in text and (situation.awaited is Slot.REASON or typed_addresses.readings(text))
        is_one_answer = situation.awaited is Slot.FORM or (is_a_statement and not isinstance(whole[0], Question))
        if is_one_answer or len(matters := self._matters(text, situation)) == 1:
            return whole
        found = [command for matter in matters for command in self._matter(matter, situation)]
        has_its_own_sentence = len(sentences(text)) > 1 and any(isinstance(each, WatchStock) for each in found)
        if isinstance(whole[0], WatchStock) and not (has_its_own_sentence or _is_risky(found[1:])):
            return whole
        if situation.request or (isinstance(whole[0], SetDetails) and _is_risky(found)):
            return found
        if any(isinstance(command, StartRequest | WatchStock) for command in found):
            return found
        # Cutting must lose no risk that only the whole shows, and find none in what is only a question's background.
        if _is_risky(whole) != _is_risky(found) and not isinstance(found[-1], WantPerson):
            return whole
        return found

    def _matters(self, text: str, situation: Situation) -> list[str]:
        """What only adds details stays with the request or the lookup beside it."""
        matters: list[str] = []
        before: Command | None = None
        pieces = parts.split(text, self._predict(text, situation))
        if len(pieces) == 1 and situation.awaited is Slot.ORDER and not situation.request:
            pieces = sentences(text)[: parts.MOST_PARTS]  # A number and an email drown out what is said beside them.
        for part in pieces:
            command = labels.commands_for(part, self._predict(part, situation), situation)[0]
            if before and _belong_together(before, command):
                matters[-1] += f", {part}"
            else:
                matters.append(part)
            before = command
        return matters

    def _matter(self, text: str, situation: Situation) -> list[Command]:
        if situation.awaited is Slot.FORM and (harm := self._harm_in(text, situation)):
            return [harm]
        prediction = self._predict(text, situation)
        commands = labels.commands_for(text, prediction, situation)
        if self._asks_for_an_alert(text, commands[0], situation):
            return [WatchStock(words=text, email=details_in(text, prediction.words, situation).email)]
        first, *others = about_orders.refined(commands, text, prediction, situation, self.knowledge.encoders)
        if situation.awaited and isinstance(first, Reaction):
            return [first, *others]
        if not isinstance(first, Question) and self._has_an_approved_answer(text, situation):
            first, others = Question(topic=Topic(prediction.likeliest(labels.TOPICS)), words=text), []
        return [own_intents.in_place_of(first, self.house_rules(), self.knowledge.encoders), *others]

    def _harm_in(self, text: str, situation: Situation) -> WantPerson | None:
        """Read as an answer, anything is one. So it is also read as if nothing had been asked."""
        prediction = self._predict(text, replace(situation, awaited=None))
        if (chance := prediction.chance(GRAVE)) < SURE_OF_A_CLAUSE:
            return None
        return WantPerson(intent=prediction.likeliest(GRAVE), words=text, confidence=chance)

    def _asks_for_an_alert(self, text: str, command: Command, situation: Situation) -> bool:
        if situation.awaited or (isinstance(command, WantPerson) and command.intent in GRAVE):
            return False
        return "alert" in order_heads.read(text, self.knowledge.encoders)

    def _has_an_approved_answer(self, text: str, situation: Situation) -> bool:
        """A manager has said that these very words are a question, however they sound."""
        knowledge = self.knowledge
        return bool(knowledge.lessons().approved and knowledge.approved_for(knowledge.understand(text, situation.page)))

    def _predict(self, text: str, situation: Situation) -> Prediction:
        awaited = Slot.WANTED if situation.awaited is Slot.FORM else situation.awaited
        plain = fold(text)  # The marks are places in the text, so it may change only letter for letter.
        context = awaited or ("filed" if situation.filed else "none")
        return self.knowledge.encoders.message_model().read(plain if len(plain) == len(text) else text, str(context))

    def _in_another_language(self, situation: Situation, language: str) -> Command:
        message, encoders = situation.message, self.knowledge.encoders
        command = foreign.command_for(message, encoders)
        is_readable = language in chat.IN_ENGLISH and len(message) <= LONGEST_TRANSLATED
        if (
            isinstance(command, Question)
            and is_readable
            and (english := foreign.into_english(message, language, encoders))
        ):
            match self._in_english(replace(situation, message=english)):
                case [Question() as question]:
                    return question.model_copy(update={"words": message, "english": english})
        return command

    def _in_foreign_clauses(self, message: str, commands: list[Command]) -> list[WantPerson]:
        if _is_risky(commands) or any(isinstance(each, Reaction) for each in commands):
            return []
        speller = self.knowledge.index().speller
        others = [clause for clause in clauses(message)[: parts.MOST_PARTS] if language_of(clause, speller) != ENGLISH]
        read = (foreign.command_for(clause, self.knowledge.encoders) for clause in others)
        return [each for each in read if isinstance(each, WantPerson) and each.confidence >= SURE_OF_A_CLAUSE][:1]


def _is_risky(commands: list[Command]) -> bool:
    return any(isinstance(command, StartRequest | WantPerson) for command in commands)


def _belong_together(one: Command, other: Command) -> bool:
    if isinstance(one, WantPerson) and isinstance(other, StartRequest):
        return one.intent == "damaged_missing"  # It is the request's reason.
    if isinstance(one, StartRequest | TrackOrder) and isinstance(other, LeaveEmail):
        return words(other.words) == words(other.email)  # A bare address is the order's.
    if isinstance(one, StartRequest) and one.kind.swaps_items and isinstance(other, Question):
        return not ASKS.search(other.words)  # It goes on to describe what they want.
    takes_details = StartRequest | TrackOrder | SetDetails
    return (
        SetDetails in (type(one), type(other)) and isinstance(one, takes_details) and isinstance(other, takes_details)
    )
