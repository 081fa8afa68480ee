"""Flag a saved answer for review when a passage on its subject is added, changed or removed."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import ColumnElement, false, select, update
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.knowledge import vectors
from bot.knowledge.lessons import approved_answers
from bot.knowledge.sources import Source, from_answer, from_passage
from bot.runtime.encoders import Embedder
from models.knowledge import Generation, Passage
from models.lessons import SavedAnswer

SAME_SUBJECT = 0.45


def doubts(db: Database, replacements: Sequence[tuple[str, int | None]], embedder: Embedder) -> dict[int, str]:
    """Why each answer would need a look, if each named document gave way to the staged generation, or to nothing."""
    with db.read() as session:
        answers = approved_answers(session)
        if not answers:
            return {}
        tied = {answer.product for answer in answers if answer.product}
        changed: list[Source] = []
        for document, staged in replacements:
            before = _passages(session, Generation.live & (Generation.document == document), tied)
            after = _passages(session, false() if staged is None else Generation.id == staged, tied)
            changed += [*(after[key] for key in after if key not in before)]
            changed += [*(before[key] for key in before if key not in after)]
    return touched(db, answers, changed, embedder)


def touched(
    db: Database, answers: Sequence[SavedAnswer], changed: Sequence[Source], embedder: Embedder
) -> dict[int, str]:
    if not answers or not changed:
        return {}
    lines = vectors.load(db, [source.text for source in changed], embedder)
    subjects = vectors.load(db, [from_answer(answer).text for answer in answers], embedder)
    owners = np.array([source.product or "" for source in changed])
    found = {}
    for answer, subject in zip(answers, subjects, strict=True):
        likeness = np.where(np.isin(owners, ["", answer.product or ""]), lines @ subject, 0)
        if likeness.max() >= SAME_SUBJECT:
            nearest = changed[int(likeness.argmax())]
            found[answer.id] = f"{nearest.title} changed at this line: “{nearest.quote}”"
    return found


def flag(session: Session, reasons: dict[int, str]) -> None:
    for answer_id, reason in reasons.items():
        session.execute(update(SavedAnswer).where(SavedAnswer.id == answer_id).values(review=reason))


def _passages(session: Session, generation: ColumnElement[bool], products: set[str]) -> dict[str, Source]:
    wanted = (
        select(Passage).join(Generation).where(generation, Passage.product.is_(None) | Passage.product.in_(products))
    )
    return {source.key: source for source in map(from_passage, session.scalars(wanted))}
