from copy import copy
from typing import Self

from actions.order_status import OrderStatus
from bot import runtime
from bot.answers import provider
from bot.answers.drafter import Drafter
from bot.answers.gathering import Gatherer
from bot.answers.reader import Reader
from bot.answers.verifier import Verifier
from bot.answers.writer import Writer
from bot.core.database import Database
from bot.core.profile import Profile, load_profile
from bot.core.settings import LOCAL_MODEL, Settings
from bot.core.snapshot import once_a_turn
from bot.knowledge.lessons import NOTHING_PENDING, Pending
from bot.knowledge.search import Knowledge
from bot.llm.allowance import Allowance
from bot.llm.model import Model
from bot.runtime import SHIPPED, Encoders
from bot.trust import auditions
from bot.trust.auditions import Audition
from bot.trust.pipelines import Pipeline
from bot.trust.rule import Rule
from bot.trust.standing import rule_in_force
from bot.turn.action_runner import Actions
from bot.turn.backoffice import back_office
from bot.understanding.classifier import classifier
from bot.understanding.hosted import HostedInterpreter
from bot.understanding.house_rules import HouseRules, load_house_rules
from bot.understanding.interpreter import LocalInterpreter
from bot.understanding.meaning import Interpreter

provider.register()


class Shop:
    """Everything that a turn draws on. One serves all of a process's threads."""

    def __init__(self, db: Database, settings: Settings, encoders: Encoders = SHIPPED) -> None:
        runtime.load_all()
        classifier(encoders)
        if settings.model != LOCAL_MODEL:
            runtime.logician()
        self.db, self.settings, self.encoders = db, settings, encoders
        self._pretended: dict[str, object] = {}
        self._know(Knowledge(db, encoders))
        self._use(Model(settings))
        office = back_office(db, settings)
        self.store, self.custom, self.own_actions = office.store, office.custom, office.own_actions
        # A turn is given no action that changes an order, so no message can reach one.
        self.actions = Actions([OrderStatus(self.store), *(c.action for c in self.custom.values() if c.read_only)])

    def with_model(self, name: str, api_base: str | None) -> Self:
        """The same shop under another model, which has its own pipeline and so its own calibration."""
        other = copy(self)
        other.settings = self.settings.model_copy(update={"model": name, "api_base": api_base, "model_prices": None})
        other._use(Model(other.settings))
        return other

    def rehearsing(self, pending: Pending = NOTHING_PENDING, **profile: object) -> Self:
        """The same shop after a change. Nothing holds its bot back, or every question would only be handed off."""
        other = copy(self)
        other._pretended = {"is_paused": False, "paused_intents": (), **profile}
        other._know(self.knowledge.with_pending(pending))
        other._use(self.model)
        return other

    def _know(self, knowledge: Knowledge) -> None:
        self.knowledge, self.gatherer = knowledge, Gatherer(self.db, knowledge)
        self.local_interpreter = LocalInterpreter(knowledge, self.house_rules)

    def _use(self, model: Model) -> None:
        self.model, self.pipeline = model, self._fingerprint()
        self.writer, self.verifier = (
            Writer(model, self.gatherer, self.profile, self.settings.reasoning),
            Verifier(model),
        )
        self.interpreter: Interpreter = self.local_interpreter
        self.drafter: Drafter = Reader(self.encoders)
        if not model.is_local:
            self.drafter = self.writer
            self.interpreter = HostedInterpreter(
                self.local_interpreter, self.writer, self.knowledge, self.house_rules, self.is_trusted, self.allowance
            )

    def _fingerprint(self) -> Pipeline:
        from bot.turn.fingerprint import fingerprint  # Taking one runs turns, in a shop of its own.

        return fingerprint(self.settings, self.encoders)

    def allowance(self) -> Allowance:
        return Allowance(self.settings.question_deadline, self.settings.question_calls)

    @once_a_turn
    def audition(self) -> Audition | None:
        with self.db.read() as session:
            return auditions.latest(session, self.pipeline)

    def is_trusted(self) -> bool:
        """Whether the model's own verifier is relied on, without the local judges."""
        if self.settings.model_trust != "audition":
            return self.settings.model_trust == "trusted"
        return bool((audition := self.audition()) and audition.is_passed)

    @once_a_turn
    def house_rules(self) -> HouseRules:
        with self.db.read() as session:
            return load_house_rules(session)

    @once_a_turn
    def profile(self) -> Profile:
        with self.db.read() as session:
            return load_profile(session).model_copy(update=self._pretended)

    @once_a_turn
    def rule(self) -> Rule:
        with self.db.read() as session:
            return rule_in_force(session, self.pipeline)
