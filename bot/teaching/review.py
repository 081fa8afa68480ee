"""Flag a saved answer for review when a passage on its subject is added, changed or removed."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import ColumnElement, false, select, update
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.knowledge import vectors
from bot.knowledge.lessons import approved_answers, prepared_answers
from bot.knowledge.sources import Source, from_answer, from_passage
from bot.knowledge.subjects import COLUMN, PageReader
from bot.runtime import Encoders
from models.knowledge import Generation, Passage
from models.lessons import SavedAnswer

SAME_SUBJECT = 0.45


def doubts(db: Database, replacements: Sequence[tuple[str, int | None]], encoders: Encoders) -> dict[int, str]:
    """Why each answer would need a look, if each named document gave way to the staged generation, or to nothing."""
    with db.read() as session:
        answers = answers_in_use(session)
        if not answers:
            return {}
        tied = {answer.product for answer in answers if answer.product}
        changed: list[Source] = []
        for document, staged in replacements:
            before = _passages(session, Generation.live & (Generation.document == document), tied)
            after = _passages(session, false() if staged is None else Generation.id == staged, tied)
            changed += [*(after[key] for key in after if key not in before)]
            changed += [*(before[key] for key in before if key not in after)]
    return touched(db, answers, changed, encoders)


def answers_in_use(session: Session) -> list[SavedAnswer]:
    return [*approved_answers(session), *prepared_answers(session)]


def touched(
    db: Database, answers: Sequence[SavedAnswer], changed: Sequence[Source], encoders: Encoders
) -> dict[int, str]:
    if not answers or not changed:
        return {}
    lines = vectors.load(db, [source.text for source in changed], encoders.embedder())
    owners = np.array([source.product or "" for source in changed])
    found = {}
    texts = [from_answer(answer).text for answer in answers]
    for answer, own in zip(answers, vectors.load(db, texts, encoders.embedder()), strict=True):
        if answer.subject:
            nearest = _on_its_subject(db, answer, [line for line in changed if not line.product], encoders)
        else:
            likeness = np.where(np.isin(owners, ["", answer.product or ""]), lines @ own, 0)
            nearest = changed[int(likeness.argmax())] if likeness.max() >= SAME_SUBJECT else None
        if nearest:
            found[answer.id] = f"{nearest.title} changed at this line: “{nearest.quote}”"
    return found


def _on_its_subject(db: Database, answer: SavedAnswer, changed: list[Source], encoders: Encoders) -> Source | None:
    """One of an everyday answer's own sources, or another line that answers its question."""
    own = {line["quote"] for line in answer.sources}
    odds = vectors.load(db, [line.text for line in changed], PageReader(encoders))[:, COLUMN[str(answer.subject)]]
    return next((line for line, each in zip(changed, odds, strict=True) if line.quote in own or each > 0), None)


def flag(session: Session, reasons: dict[int, str]) -> None:
    for answer_id, reason in reasons.items():
        session.execute(update(SavedAnswer).where(SavedAnswer.id == answer_id).values(review=reason))


def _passages(session: Session, generation: ColumnElement[bool], products: set[str]) -> dict[str, Source]:
    wanted = (
        select(Passage).join(Generation).where(generation, Passage.product.is_(None) | Passage.product.in_(products))
    )
    return {source.key: source for source in map(from_passage, session.scalars(wanted))}
