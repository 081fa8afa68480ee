"""A shop's own intents, and its changes to the built-in ones. They can raise a message's risk, never lower it."""

from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.core.intents import Intent, built_in
from bot.core.text import words
from bot.locales import chat
from bot.teaching import recalls
from bot.teaching.citations import Cited
from models.conversations import Risk
from models.people import Agent
from models.recalls import Recall
from models.settings import Setting, SettingChange

EDIT_LOCK = 0x1A7E
FEWEST_EXAMPLES, MOST_EXAMPLES = 3, 200
LONGEST_EXAMPLE, LONGEST_REPLY, LONGEST_LABEL = 300, 1000, 60
MOST_QUESTIONS, LONGEST_QUESTION = 6, 150


class IntentChange(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    risk: Risk
    examples: tuple[str, ...] = ()
    reply: str = ""
    questions: tuple[str, ...] = ()
    photo: str = ""
    tag: str = ""


@dataclass(frozen=True)
class HouseRules:
    changes: dict[str, IntentChange]

    def intents(self) -> dict[str, Intent]:
        merged = {intent.name: intent for intent in built_in()}
        for name, change in self.changes.items():
            base = merged.get(name, Intent(name, Risk.LOW, (), change.label))
            own = replace(base, **change.model_dump(include={"reply", "questions", "photo", "tag"}))
            merged[name] = replace(own, risk=Risk.HIGH if own.collects else _higher(base.risk, change.risk))
        return merged

    @property
    def taught(self) -> tuple[Intent, ...]:
        """The intents to which the shop has given examples, with only those."""
        every = self.intents()
        return tuple(replace(every[name], examples=own.examples) for name, own in self.changes.items() if own.examples)


def load_house_rules(session: Session) -> HouseRules:
    row = session.get(Setting, "intents")
    return HouseRules({name: IntentChange.model_validate(each) for name, each in (row.value if row else {}).items()})


def save_change(session: Session, name: str | None, change: IntentChange, by: Agent | None = None) -> Recall | None:
    """Change the intent called `name` or, for None, add one. The recall is of a fixed reply that it had before."""
    take_lock(session, EDIT_LOCK)
    rules = load_house_rules(session)
    if name is None:
        name = "_".join(words(change.label))
        if not name or len(change.label) > LONGEST_LABEL:
            raise CandorError(f"Give the case a name of at most {LONGEST_LABEL} characters.")
        if name in rules.intents():
            raise CandorError(f'There is a case or an intent called "{change.label}" already.')
    _check(next((intent for intent in built_in() if intent.name == name), None), change)
    return _store(session, name, change, by)


def drop_change(session: Session, name: str, by: Agent | None = None) -> Recall | None:
    """Remove an intent of the shop's own, or put a built-in one back as it was."""
    take_lock(session, EDIT_LOCK)
    return _store(session, name, None, by)


def can_undo(rules: HouseRules, logged: SettingChange) -> bool:
    """Only while the intent has not been changed again."""
    if "intent" not in logged.after:
        return False
    change = logged.after["change"]
    return rules.changes.get(logged.after["intent"]) == (change and IntentChange.model_validate(change))


def undo(session: Session, by: Agent, logged: SettingChange) -> None:
    take_lock(session, EDIT_LOCK)
    if not can_undo(load_house_rules(session), logged):
        raise CandorError("That intent has been changed again since.")
    earlier = logged.before["change"]
    _store(session, logged.before["intent"], earlier and IntentChange.model_validate(earlier), by)


def _check(base: Intent | None, change: IntentChange) -> None:
    if base and change.risk.level < base.risk.level:
        raise CandorError(f"The risk of this built-in intent cannot go below {base.risk}.")
    if not base and len(change.examples) < FEWEST_EXAMPLES:
        raise CandorError(f"Give at least {FEWEST_EXAMPLES} examples, one on each line.")
    if len(change.examples) > MOST_EXAMPLES or any(len(example) > LONGEST_EXAMPLE for example in change.examples):
        raise CandorError(f"Give at most {MOST_EXAMPLES} examples, of at most {LONGEST_EXAMPLE} characters each.")
    questions = [*change.questions, *filter(None, [change.photo])]
    if base and questions:
        raise CandorError("Only a case of your own can collect details.")
    if len(change.questions) > MOST_QUESTIONS or any(len(each) > LONGEST_QUESTION for each in questions):
        raise CandorError(f"Ask at most {MOST_QUESTIONS} questions, of at most {LONGEST_QUESTION} characters each.")
    if len(change.tag) > LONGEST_LABEL:
        raise CandorError(f"A tag has at most {LONGEST_LABEL} characters.")
    if len(change.reply) > LONGEST_REPLY:
        raise CandorError(f"The reply has {len(change.reply):,} characters; the limit is {LONGEST_REPLY:,}.")


def _store(session: Session, name: str, change: IntentChange | None, by: Agent | None) -> Recall | None:
    old = load_house_rules(session)
    if (earlier := old.changes.get(name)) == change:
        return None
    new = HouseRules({key: each for key, each in (old.changes | {name: change}).items() if each})
    session.merge(Setting(name="intents", value={key: c.model_dump(mode="json") for key, c in new.changes.items()}))
    session.add(SettingChange(agent_id=by and by.id, before=_logged(name, old), after=_logged(name, new)))
    if earlier and not change:
        deleted = session.get(Setting, "deleted intents")
        session.merge(Setting(name="deleted intents", value=(deleted.value if deleted else {}) | {name: earlier.label}))
    said, says = (each.reply if each else "" for each in (earlier, change))
    return recalls.withdraw(session, Cited(chat.TEAM_ANSWER, said), says) if said != says else None


def _logged(name: str, rules: HouseRules) -> dict[str, object]:
    change = rules.changes.get(name)
    return {"intent": name, "change": change and change.model_dump(mode="json")}


def _higher(one: Risk, other: Risk) -> Risk:
    return max(one, other, key=lambda risk: risk.level)
