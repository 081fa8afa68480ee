"""What can be rehearsed. Each kind says what it is, gives the shop as it would then be, and puts itself live."""

import re
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.core.profile import change_profile, changed, load_profile
from bot.knowledge.lessons import Pending
from bot.knowledge.sources import Source
from bot.teaching import duplicates, editing, everyday, review
from bot.turn.shop import Shop
from models.base import now
from models.gaps import Gap
from models.knowledge import Generation, Passage
from models.lessons import Correction, SavedAnswer
from models.people import Agent
from models.recalls import Recall

MODEL_NAME = re.compile(r"[\w.:@-]{1,80}(?:/[\w.:@-]{1,80}){0,4}", re.A)
"""litellm takes some names for addresses, and would send the server's key there. So none may hold "//"."""


class TrialChange(BaseModel):
    def title(self) -> str:
        raise NotImplementedError

    def facts(self) -> dict[str, str]:
        return {}

    def check(self, session: Session) -> None:
        """Raise what saving it would."""

    def replaces(self, session: Session) -> object:
        """What stands in its place now."""
        return None

    def staged(self, shop: Shop) -> Shop:
        return shop.rehearsing()

    def doubts(self, shop: Shop) -> dict[int, str]:
        """The saved answers that will need a look once it is live, each with the reason."""
        return {}

    def apply(self, session: Session, agent: Agent) -> Recall | None:
        raise CandorError("That cannot be put live from here.")


class NoChange(TrialChange):
    """The kept tests are run as things stand."""

    kind: Literal["tests"] = "tests"

    def title(self) -> str:
        return "The kept tests"


class NewAnswer(TrialChange):
    kind: Literal["answer"] = "answer"
    question: str
    text: str
    product: str = ""
    answer_id: int | None = None
    gap_id: int | None = None
    wordings: list[str] = Field(default_factory=list)
    subject: str | None = None
    retires: tuple[int, ...] = ()
    """The ids of the other answers to the same question."""

    def placed(self, shop: Shop) -> Self:
        """With its place among the other answers. A model finds that, so no transaction may be open."""
        subject, others = duplicates.of(self.question, self.product.strip() or None, shop.knowledge)
        return self.model_copy(update={"subject": subject, "retires": tuple(others - {self.answer_id})})

    def title(self) -> str:
        return "A saved answer"

    def facts(self) -> dict[str, str]:
        return {"When a shopper asks": self.question, "The bot replies": self.text, "Only about": self.product}

    def check(self, session: Session) -> None:
        self._unsaved(session)

    def replaces(self, session: Session) -> object:
        if stored := self._stored(session):
            return [stored.question, stored.text, stored.product, stored.status]
        same_question = select(SavedAnswer.id).filter_by(question=" ".join(self.question.split()))
        return sorted(session.scalars(same_question))

    def staged(self, shop: Shop) -> Shop:
        with shop.db.read() as session:
            return shop.rehearsing(Pending(answer=self._unsaved(session), retires=self.retires))

    def apply(self, session: Session, agent: Agent) -> Recall | None:
        return self.save(session, agent)[1]

    def save(self, session: Session, agent: Agent) -> tuple[SavedAnswer, Recall | None]:
        answer = self._stored(session) or SavedAnswer(author_id=agent.id)
        recall = editing.publish(session, answer, self.question, self.text, self.product)
        everyday.tie(session, answer, self.subject)
        recall = editing.supersede(session, answer, self.retires) or recall
        if gap := session.get(Gap, self.gap_id or 0):
            gap.closed_at, answer.wordings = now(), self.wordings
        return answer, recall

    def _stored(self, session: Session) -> SavedAnswer | None:
        return session.get(SavedAnswer, self.answer_id or 0)

    def _unsaved(self, session: Session) -> SavedAnswer:
        answer = SavedAnswer(id=self.answer_id, updated_at=now())
        if stored := self._stored(session):
            answer.question, answer.product, answer.wordings = stored.question, stored.product, stored.wordings
        editing.revise(session, answer, self.question, self.text, self.product)
        editing.approve(answer)
        everyday.tie(session, answer, self.subject)
        answer.wordings = [*answer.wordings, *self.wordings]
        return answer


class NewWording(TrialChange):
    kind: Literal["line"] = "line"
    source: Source
    text: str | None
    """None hides the line."""

    def title(self) -> str:
        return f"A correction to {self.source.title}"

    def facts(self) -> dict[str, str]:
        return {"Imported as": self.source.quote, "Would be": self.text or "Hidden"}

    def check(self, session: Session) -> None:
        editing.correction_of(self.source, self.text)

    def replaces(self, session: Session) -> object:
        earlier = session.get(Correction, self.source.key)
        imported = select(Passage.id).join(Generation).where(Generation.live, Passage.text == self.source.quote)
        return [earlier and earlier.text, session.scalar(select(imported.exists()))]

    def doubts(self, shop: Shop) -> dict[int, str]:
        with shop.db.read() as session:
            answers = review.answers_in_use(session)
        return review.touched(shop.db, answers, [self.source], shop.encoders)

    def staged(self, shop: Shop) -> Shop:
        return shop.rehearsing(Pending(correction=editing.correction_of(self.source, self.text)))

    def apply(self, session: Session, agent: Agent) -> Recall | None:
        return editing.correct(session, self.source, self.text)


class NewVoice(TrialChange):
    kind: Literal["voice"] = "voice"
    tone: str
    guidance: str

    def title(self) -> str:
        return "New guidance"

    def facts(self) -> dict[str, str]:
        return {"Tone": self.tone or "None", "Guidance": self.guidance or "None"}

    def check(self, session: Session) -> None:
        changed(load_profile(session), tone=self.tone, guidance=self.guidance)

    def replaces(self, session: Session) -> object:
        return load_profile(session).model_dump(include={"tone", "guidance"})

    def staged(self, shop: Shop) -> Shop:
        return shop.rehearsing(tone=self.tone.strip(), guidance=self.guidance.strip())

    def apply(self, session: Session, agent: Agent) -> Recall | None:
        change_profile(session, agent, tone=self.tone, guidance=self.guidance)
        return None


class NewModel(TrialChange):
    """It goes live only when the server's own setting is changed."""

    kind: Literal["model"] = "model"
    name: str

    def title(self) -> str:
        return "Another model"

    def facts(self) -> dict[str, str]:
        return {"Model": self.name}

    def check(self, session: Session) -> None:
        if not MODEL_NAME.fullmatch(self.name):
            raise CandorError("Write the model's name as litellm does, like openai/gpt-5.4-mini.")

    def staged(self, shop: Shop) -> Shop:
        settings = shop.settings
        if self.name == settings.model:
            return shop.rehearsing()
        api_base = settings.api_base if _provider(self.name) == _provider(settings.model) else None
        if self.name == settings.fallback_model:
            api_base = settings.fallback_api_base
        return shop.with_model(self.name, api_base).rehearsing()


def _provider(model: str) -> str:
    return model.partition("/")[0] if "/" in model else "openai"


STORED: TypeAdapter[TrialChange] = TypeAdapter(
    Annotated[NoChange | NewAnswer | NewWording | NewVoice | NewModel, Field(discriminator="kind")]
)
