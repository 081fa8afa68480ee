"""Group unanswered questions by meaning, a few at a time, so that no page has to."""

from collections import defaultdict

import numpy as np
from sqlalchemy import or_, select
from sqlalchemy.orm import undefer

from bot.core.database import Database, take_lock
from bot.knowledge.questions import core
from bot.knowledge.search import Knowledge
from bot.runtime.encoders import Floats
from models.gaps import Gap, Unanswered

EVERY = 5.0
BATCH = 100
ALIKE = 0.65
"""The least cosine with a gap's first question. The product's name is left out, since only its own gaps are tried."""
GAPS_LOCK = 0x6A95
MOST_COMPARED = 5000


def group(db: Database, knowledge: Knowledge) -> None:
    ungrouped = select(Unanswered).where(Unanswered.gap_id.is_(None)).order_by(Unanswered.turn_id).limit(BATCH)
    while True:
        with db.read() as session:
            if not (batch := session.scalars(ungrouped).all()):
                return
        read = {each.turn_id: knowledge.understand(each.question, each.product) for each in batch}
        vectors = knowledge.encoders.embedder().remembered([core(question.about_it) for question in read.values()])
        places = {turn: question.places[0].areas[0] for turn, question in read.items() if question.places}
        _assign(db, dict(zip(read, vectors, strict=True)), places)


def _assign(db: Database, vectors: dict[int, Floats], places: dict[int, str]) -> None:
    with db.write() as session:
        take_lock(session, GAPS_LOCK)
        waiting = select(Unanswered).where(Unanswered.turn_id.in_(vectors), Unanswered.gap_id.is_(None))
        questions = session.scalars(waiting.order_by(Unanswered.turn_id)).all()
        theirs = or_(Gap.product.is_(None), Gap.product.in_({each.product for each in questions}))
        gaps: dict[tuple[str | None, str | None], list[Gap]] = defaultdict(list)
        newest = select(Gap).where(theirs).order_by(Gap.id.desc()).limit(MOST_COMPARED)
        for gap in session.scalars(newest.options(undefer(Gap.vector))):
            gaps[gap.product, gap.place].append(gap)
        for question in questions:
            place, vector = places.get(question.turn_id), vectors[question.turn_id]
            own = gaps[question.product, place]
            cosines = np.frombuffer(b"".join(gap.vector for gap in own), "<f4").reshape(-1, len(vector)) @ vector
            if not own or cosines.max() < ALIKE:
                own.append(Gap(product=question.product, place=place, vector=vector.astype("<f4").tobytes()))
                session.add(own[-1])
                session.flush()
                question.gap_id = own[-1].id
            else:
                question.gap_id = own[int(cosines.argmax())].id
