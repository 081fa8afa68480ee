"""The hosted model as the interpreter. One call gives the commands and the drafts, unless it asks for lookups."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Annotated, Any

from pydantic import Field

from bot.answers import forms, prompt, schemas, written
from bot.answers.brief import Brief
from bot.answers.drafts import UNKNOWN
from bot.answers.evidence import Evidence
from bot.answers.forms import DraftForm, Form
from bot.answers.queries import FindProducts, Retriever, SearchPages, Today
from bot.answers.written import Written
from bot.core.profile import Profile
from bot.knowledge.sources import Source
from bot.llm.allowance import Allowance
from bot.llm.messages import Messages
from bot.llm.model import Format, Model, ModelFailed
from bot.locales import ENGLISH
from bot.understanding import checking
from bot.understanding.commands import Chat, Command, OtherThanAQuestion, Question
from bot.understanding.house_rules import HouseRules
from bot.understanding.order_lookup import FindOrders, OrderLookup, Shown
from bot.understanding.situation import Reading, Situation

MOST_ROUNDS, MOST_LOOKUPS, MOST_COMMANDS, MOST_EXAMPLES = 2, 4, 12, 5


class DraftedQuestion(DraftForm, Question):
    place: str = ""
    measure: str = ""
    """These two are the shopper's own, so that code can check a table's row against them."""


class ModelReading(Form):
    reasoning: str = ""
    lookups: list[Annotated[FindProducts | SearchPages | Today | FindOrders, Field(discriminator="tool")]] = []
    language: str = ENGLISH
    commands: list[Annotated[DraftedQuestion | OtherThanAQuestion, Field(discriminator="do")]] = []


@cache
def format_for(*, reasoning: bool, own_intents: bool) -> Format:
    """A model has to write every field, so none is there that the shop does not use."""
    used = {"reasoning": reasoning, "own_intent": own_intents}
    return schemas.response_format(ModelReading, without=[name for name in used if not used[name]])


@dataclass(frozen=True)
class HostedInterpreter:
    model: Model
    retriever: Retriever
    profile: Callable[[], Profile]
    house_rules: Callable[[], HouseRules]
    allowance: Callable[[], Allowance]
    orders: OrderLookup
    reasoning: bool = False

    def read(self, situation: Situation) -> Reading:
        in_view = filter(None, (situation.page, situation.product, *situation.offered))
        return self.read_from(self.retriever.gather(situation.message, situation.history, in_view), situation)

    def read_from(self, evidence: Evidence, situation: Situation) -> Reading:
        allowance, messages = self.allowance(), self._messages(evidence, situation)
        brief, shown = self._brief(evidence, situation), Shown()
        for rounds_left in reversed(range(MOST_ROUNDS + 1)):
            reply, tokens = self.model.reply(messages, allowance, self._format())
            sample = partial(self._samples, messages, brief.evidence, allowance)
            if (given := forms.filled_in(ModelReading, reply)) is None:
                raise ModelFailed("The reply is not in the form asked for.")
            if given.commands and not (given.lookups and rounds_left):
                break
            if not (given.lookups and rounds_left):
                raise ModelFailed("The reply gave no command.")
            lookups, currency = given.lookups[:MOST_LOOKUPS], self.profile().quoted_currency
            results = [
                [] if isinstance(each, FindOrders) else self.retriever.run(each, situation.message) for each in lookups
            ]
            asked = [each.words for each in lookups if isinstance(each, FindOrders)]
            orders = self.orders.run(" ".join(asked), situation.identity, currency, shown) if asked else ""
            more = brief.evidence.plus(line for lines in results for line in lines)
            messages = [*messages, *_with_results(given, results, orders, brief.evidence, more, rounds_left)]
            brief = replace(brief, evidence=more)

        assert given
        commands: list[Command] = []
        drafted = {}
        for number, each in enumerate(given.commands[:MOST_COMMANDS]):
            command = checking.checked(each, situation, self.house_rules(), shown, is_alone=len(given.commands) == 1)
            if isinstance(each, DraftedQuestion) and isinstance(command, Question):
                while command in drafted:  # Two questions that lack their own words must not share a draft.
                    command = command.model_copy(update={"words": f"{command.words} "})
                own = self._about(brief, command, each)
                draft = written.from_form(each, brief.evidence, tokens)
                drafted[command] = Written(own, draft, allowance, partial(sample, number), each.result)
            commands.append(command)
        commands = [command for command in commands if not isinstance(command, Chat)] or commands[-1:]
        return Reading(tuple(commands), given.language.lower()[:2] or ENGLISH, drafted)

    def _brief(self, evidence: Evidence, situation: Situation) -> Brief:
        knowledge = self.retriever.knowledge
        page = knowledge.index().listings.get(situation.page or "")
        query = knowledge.as_typed(situation.message, situation.page)
        return Brief(situation.message, query, situation.history, evidence, page.title if page else "")

    def _about(self, brief: Brief, question: Question, drafted: DraftedQuestion) -> Brief:
        """The brief for one question of the message."""
        words = question.words.strip()
        is_whole = words == brief.message.strip()
        query = brief.question if is_whole else self.retriever.knowledge.as_typed(words, None)
        query = query.with_their_own(drafted.place, drafted.measure)
        return replace(brief, message=words, question=query, part_of="" if is_whole else brief.message)

    def _messages(self, evidence: Evidence, situation: Situation) -> Messages:
        """All that is the same for every message comes first, so that a provider can cache it."""
        profile = self.profile()
        wishes = {name: text for name, text in {"tone": profile.tone, "guidance": profile.guidance}.items() if text}
        taught = {intent.name: intent.examples[:MOST_EXAMPLES] for intent in self.house_rules().taught}
        instructions = [
            prompt.READING,
            prompt.REASONING if self.reasoning else "",
            f"{prompt.OWN_INTENTS}{prompt.as_json(taught)}\n" if taught else "",
            f"{prompt.VOICE}{prompt.as_json(wishes)}\n" if wishes else "",
            prompt.MATERIAL,
            "" if self.retriever.is_small() else prompt.INCOMPLETE,
            prompt.as_json(evidence.standing_sections()),
        ]
        brief = self._brief(evidence, situation)
        request = {
            "evidence": evidence.own_sections(),
            "conversation": brief.conversation,
            "page": brief.page,
            "state": _state(situation),
            "message": situation.message,
        }
        return prompt.asking("".join(instructions), request)

    def _format(self) -> Format:
        return format_for(reasoning=self.reasoning, own_intents=bool(self.house_rules().taught))

    def _samples(self, messages: Messages, evidence: Evidence, allowance: Allowance, number: int) -> tuple[str, ...]:
        return tuple(
            _spoken(reply, evidence, number) for reply in self.model.sample(messages, allowance, self._format())
        )


def _state(situation: Situation) -> dict[str, Any]:
    state = {
        "awaiting": situation.awaited,
        "request": situation.request,
        "order_number": situation.order_number,
        "lines": situation.lines,
        "versions": situation.versions,
        "orders_can_be_looked_up": bool(situation.identity and situation.identity.sees_details),
        "filed": situation.filed,
        "withdrawn": situation.withdrawn,
        "waiting_for_the_team": situation.is_waiting,
    }
    return {name: value for name, value in state.items() if value}


def _with_results(
    reading: ModelReading,
    results: list[list[Source]],
    orders: object,
    before: Evidence,
    after: Evidence,
    rounds_left: int,
) -> Messages:
    numbers = {line: number for number, line in enumerate(after.lines, 1)}
    asked = [{"tool": each.tool} | each.model_dump(mode="json", exclude_defaults=True) for each in reading.lookups]
    request = {
        "lines_found_by_each_lookup": [[numbers[line] for line in lines] for lines in results],
        "evidence": after.own_sections(without=before.own),
        "orders": orders,
        "note": prompt.NO_MORE_LOOKUPS if rounds_left == 1 else "",
    }
    return [{"role": "assistant", "content": prompt.as_json({"lookups": asked})}, prompt.from_the_user(request)]


def _spoken(reply: str, evidence: Evidence, number: int) -> str:
    with suppress(ModelFailed, IndexError):
        reading = forms.filled_in(ModelReading, reply)
        if reading and isinstance(question := reading.commands[number], DraftedQuestion):
            return written.from_form(question, evidence, ()).text or UNKNOWN
    return UNKNOWN
