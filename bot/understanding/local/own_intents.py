"""Whether a message has one of the intents that the shop has taught by examples."""

from bot.core.intents import GRAVE
from bot.core.text import clauses, words
from bot.runtime import Encoders
from bot.understanding.commands import Command, Question, RunAction, WantPerson, intent_of
from bot.understanding.house_rules import HouseRules
from models.conversations import Risk

FITS_FROM, FITS_WELL = 0.55, 0.65
"""How well a message must fit the shop's examples for them to name its intent: at high risk, and otherwise."""
MOST_CLAUSES = 24
DOUBTFUL = 0.5


def in_place_of(command: Command, rules: HouseRules, encoders: Encoders) -> Command:
    """The shop's examples can raise a risk. They lower only a doubtful one, and only for their very words."""
    if not rules.taught or (isinstance(command, WantPerson) and command.intent in GRAVE):
        return command
    from bot.understanding.local.recogniser import recogniser  # Few shops need it, and scikit-learn is large.

    risks = {name: intent.risk for name, intent in rules.intents().items()}
    examples = (words(example) for intent in rules.taught for example in intent.examples)
    is_a_false_alarm = command.confidence < DOUBTFUL and words(command.words) in examples
    is_risky = risks[intent_of(command)] is Risk.HIGH and not is_a_false_alarm
    longer = [clause for clause in clauses(command.words)[:MOST_CLAUSES] if len(clause.split()) > 2]
    for text in dict.fromkeys([command.words, *longer]):
        name, fit = recogniser(rules.taught, encoders).recognise(text)
        is_grave = risks[name] is Risk.HIGH and fit >= FITS_FROM
        is_plain = text == command.words and fit >= FITS_WELL and not is_risky
        if not (is_grave or is_plain) or name == intent_of(command):
            continue
        if isinstance(command, Question):
            return command.model_copy(update={"own_intent": name, "confidence": fit})
        return RunAction(intent=name, words=command.words, confidence=fit)
    return command
