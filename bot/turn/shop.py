from copy import copy
from typing import Self

from actions.order_status import OrderStatus
from bot import runtime
from bot.answers import provider
from bot.answers.queries import Retriever
from bot.answers.verifier import Verifier
from bot.core.database import Database
from bot.core.profile import Profile, load_profile
from bot.core.settings import Settings
from bot.core.snapshot import once_a_turn
from bot.knowledge.lessons import NOTHING_PENDING, Pending
from bot.knowledge.search import Knowledge
from bot.llm.allowance import Allowance
from bot.llm.model import Model
from bot.runtime import SHIPPED, Encoders
from bot.trust import auditions
from bot.trust.auditions import Audition
from bot.trust.calibration import rule_in_force
from bot.trust.rule import Rule
from bot.turn.action_runner import Actions
from bot.turn.backoffice import back_office
from bot.turn.fingerprint import fingerprint
from bot.understanding.hosted import HostedInterpreter
from bot.understanding.house_rules import HouseRules, load_house_rules
from bot.understanding.local import LocalInterpreter
from bot.understanding.order_lookup import OrderLookup
from bot.understanding.situation import Interpreter

provider.register()


class Shop:
    """Everything that a turn draws on. One serves all of a process's threads."""

    def __init__(self, db: Database, settings: Settings, encoders: Encoders = SHIPPED) -> None:
        self.db, self.settings, self.encoders = db, settings, encoders
        self._pretended: dict[str, object] = {}
        office = back_office(db, settings)
        self.store, self.custom, self.own_actions = office.store, office.custom, office.own_actions
        self._use(Model(settings), Knowledge(db, encoders))
        # A turn is given no action that changes an order, so no message can reach one.
        self.actions = Actions([OrderStatus(self.store), *(c.action for c in self.custom.values() if c.read_only)])

    def with_model(self, name: str, api_base: str | None) -> Self:
        """The same shop under another model, which has its own pipeline and so its own calibration."""
        other = copy(self)
        its_own = {"model": name, "api_base": api_base, "model_prices": None, "reasoning_effort": None}
        other.settings = self.settings.model_copy(update=its_own)
        other._use(Model(other.settings), self.knowledge)
        return other

    def rehearsing(self, pending: Pending = NOTHING_PENDING, **profile: object) -> Self:
        """The same shop after a change. Nothing holds its bot back, or every question would only be handed off."""
        other = copy(self)
        other._pretended = {"is_paused": False, "paused_intents": (), **profile}
        other._use(self.model, self.knowledge.with_pending(pending))
        return other

    def _use(self, model: Model, knowledge: Knowledge) -> None:
        self.model, self.pipeline = model, fingerprint(self.settings, self.encoders)
        self.knowledge = knowledge.for_model(is_local=lambda: not self.is_trusted())
        self.retriever, self.verifier = Retriever(self.db, self.knowledge), Verifier(model)
        self.local = LocalInterpreter(self.knowledge, self.house_rules)
        orders = OrderLookup(self.db, self.store)
        self.hosted = HostedInterpreter(
            model, self.retriever, self.profile, self.house_rules, self.allowance, orders, self.settings.reasoning
        )

    @property
    def interpreter(self) -> Interpreter:
        """A hosted model that has not earned trust only drafts."""
        return self.hosted if self.is_trusted() else self.local

    def load_models(self) -> None:
        """Those that this shop's turns need, so that no shopper waits for a download."""
        if self.is_trusted():
            runtime.load_for_search()
            return
        runtime.load_all()
        if not self.model.is_local:
            runtime.load_for_written_text()

    def allowance(self) -> Allowance:
        return Allowance(self.settings.question_deadline, self.settings.question_calls)

    @once_a_turn
    def audition(self) -> Audition | None:
        with self.db.read() as session:
            return auditions.latest(session, self.pipeline)

    def is_trusted(self) -> bool:
        """Whether a hosted model reads the messages and verifies its own drafts, with no local model beside it."""
        return auditions.trusts(self.pipeline, self.audition)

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
