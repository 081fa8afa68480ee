"""Which saved answers are to the same question as a new one."""

from collections.abc import Sequence

import numpy as np

from bot.core.everyday import EVERYDAY
from bot.core.text import fold, numbers, terms, words
from bot.knowledge import vectors
from bot.knowledge.lessons import approved_answers
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import from_answer
from bot.runtime import Encoders
from bot.runtime.asking import WORDS_OF_A_SUBJECT, Asking, Mark
from models.lessons import SavedAnswer

SURE = 0.8
SAME_WORDING = 0.93
"""A cosine between two questions."""
MOST_READ = 300


def of(question: str, product: str | None, knowledge: Knowledge) -> tuple[str | None, set[int]]:
    """The everyday question that it is, if any, and the ids of the approved answers to it."""
    with knowledge.db.read() as session:
        others = [each for each in approved_answers(session) if each.product == product]
    encoders = knowledge.encoders
    subject = None if product else subject_of(question, encoders)
    same = set()
    for other in worth_reading(others, [question], knowledge):
        is_everyday = subject and subject == (other.subject or subject_of(other.question, encoders))
        if is_everyday or _is_the_same(question, other.question, encoders):
            same.add(other.id)
    return subject, same


def worth_reading(answers: Sequence[SavedAnswer], questions: Sequence[str], knowledge: Knowledge) -> list[SavedAnswer]:
    """Of very many answers: the everyday ones, and those nearest to one of these questions."""
    if len(answers) <= MOST_READ:
        return list(answers)
    embedder = knowledge.encoders.embedder()
    own = vectors.load(knowledge.db, [from_answer(answer).text for answer in answers], embedder)
    nearest = set(np.argsort(-(own @ embedder.remembered(questions).T).max(axis=1))[:MOST_READ])
    return [answer for at, answer in enumerate(answers) if answer.subject or at in nearest]


def subject_of(question: str, encoders: Encoders) -> str | None:
    """None for a narrower question too: what shipping costs to Norway, or for a piano."""
    exact = (subject for subject, each in EVERYDAY.items() if words(each.question) == words(question))
    if subject := next(exact, None):
        return subject
    asking = _read(question, encoders)
    is_narrower = asking.spans or not set(terms(question)) <= set(WORDS_OF_A_SUBJECT.get(asking.subject, ()))
    is_sure = asking.subject in EVERYDAY and asking.subjects[asking.subject] >= SURE
    return asking.subject if is_sure and not is_narrower else None


def _is_the_same(one: str, other: str, encoders: Encoders) -> bool:
    ours, theirs = _read(one, encoders), _read(other, encoders)
    if words(one) == words(other):
        return True
    if numbers(one) != numbers(other) or _marked(ours) != _marked(theirs) or ours.subject != theirs.subject:
        return False
    if ours.marked(Mark.PLACE) and ours.subject in EVERYDAY:
        return _unusual(one, ours) == _unusual(other, theirs)
    first, second = encoders.embedder().remembered([one, other])
    return float(first @ second) >= SAME_WORDING


def _marked(asking: Asking) -> set[str]:
    return set(terms(" ".join(span.text for span in asking.spans)))


def _unusual(question: str, asking: Asking) -> set[str]:
    return set(terms(question)) - set(WORDS_OF_A_SUBJECT.get(asking.subject, ())) - _marked(asking)


def _read(question: str, encoders: Encoders) -> Asking:
    return encoders.message_model().read(fold(question)).asking
