"""Which past questions a saved answer would now take, found quickly and at no cost."""

from dataclasses import dataclass

import numpy as np

from bot.core.settings import LOCAL_MODEL
from bot.core.text import words
from bot.evaluation.rehearsals import questions
from bot.knowledge.sources import from_answer
from bot.turn.shop import Shop
from models.conversations import Decision, Turn
from models.lessons import SavedAnswer

CONSIDERED, TRIED = 300, 12
NEAR = 0.35
"""A cosine between a question and the answer with its own."""


@dataclass(frozen=True)
class Taken:
    turn: Turn
    message: str
    times: int


def reach(shop: Shop, answer: SavedAnswer) -> list[Taken]:
    """The nearest go through a whole turn, on the local reader."""
    with shop.db.read() as session:
        others = [
            each for each in questions.recent(session, CONSIDERED) if words(each.message) != words(answer.question)
        ]
    if not others:
        return []
    subject, *vectors = shop.encoders.embedder().remembered([from_answer(answer).text, *(q.message for q in others)])
    likeness = np.array(vectors) @ subject
    local = (shop if shop.model.is_local else shop.with_model(LOCAL_MODEL, None)).rehearsing()
    taken = []
    nearest = [others[row] for row in np.argsort(-likeness)[:TRIED] if likeness[row] >= NEAR]
    for each in nearest:
        with shop.db.read() as session:
            turn = session.get_one(Turn, each.turn_id)
            asked = questions.asked_in(session, turn)
        reply = asked.reply_from(local)
        quoted = [source.quote for source in reply.shown_sources]
        if reply.decision in (Decision.ANSWER, Decision.HEDGE) and answer.text in quoted:
            taken.append(Taken(turn, asked.message, each.times))
    return taken
