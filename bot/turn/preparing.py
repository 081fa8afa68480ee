"""A trusted hosted model writes and verifies the everyday answers, so that they also serve while it is down."""

import logging

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.conversations.reasons import Reason
from bot.core.database import take_lock
from bot.core.everyday import EVERYDAY
from bot.core.snapshot import snapshot
from bot.jobs import spending
from bot.knowledge import everyday
from bot.knowledge.library import FLIP_LOCK
from bot.knowledge.records import Progress, no_progress
from bot.knowledge.sources import Source, SourceKind, as_stored
from bot.llm.meter import metering
from bot.turn import pipeline
from bot.turn.inquiry import Inquiry
from bot.turn.outcomes import Attempt
from bot.turn.shop import Shop
from models.conversations import Decision
from models.knowledge import Generation, Passage
from models.lessons import AnswerStatus, Correction, SavedAnswer

log = logging.getLogger(__name__)

EVERY = 900.0
WORTH_ASKING = 0.05
"""The chance that some line answers, below which the model is not asked."""


def write_missing(shop: Shop, progress: Progress = no_progress) -> None:
    """It stops if the model is down or over its cap. The local models' answers serve until it is run again."""
    if not (shop.settings.prepares_answers and shop.is_trusted()):
        return
    missing, unhindered = _missing(shop), shop.rehearsing()
    for done, subject in enumerate(missing, 1):
        with metering(spending.Purse(shop.db, shop.settings)) as meter:
            reply = pipeline.respond(Inquiry(EVERYDAY[subject].question), unhindered)
        if trouble := meter.outage or meter.refusal:
            log.warning("The other everyday answers will be written later: %s", trouble)
            return
        if reply.reason not in (Reason.MODEL_FAILED, Reason.TURN_FAILED):
            _store(shop, subject, reply.attempt if reply.decision is Decision.ANSWER else Attempt())
        progress(done, len(missing))


def _missing(shop: Shop) -> list[str]:
    """The subjects that the pages may answer, and on which the model has not been asked."""
    with snapshot():
        index, lessons = shop.knowledge.index(), shop.knowledge.lessons()
    settled = {*lessons.everyday, *lessons.written, *lessons.withheld}
    open_subjects = (each for each in EVERYDAY if each not in settled)
    found = {subject: everyday.lines_on(subject, index, lessons) for subject in open_subjects}
    return [subject for subject, lines in found.items() if lines and lines[0].relevance >= WORTH_ASKING]


def _store(shop: Shop, subject: str, answer: Attempt) -> None:
    own = {"subject": subject, "status": AnswerStatus.PREPARED}
    with shop.db.write() as session:
        take_lock(session, FLIP_LOCK)
        if not all(_still_stands(session, line) for line in answer.sources):
            answer = Attempt()
        session.execute(delete(SavedAnswer).filter_by(**own))
        sources = list(map(as_stored, answer.sources))
        session.add(SavedAnswer(**own, question=EVERYDAY[subject].question, text=answer.text, sources=sources))


def _still_stands(session: Session, line: Source) -> bool:
    """Only a change to the pages brings an answer back for review, so it must rest on them as they are now."""
    imported = select(Passage.id).join(Generation).where(Generation.live, Passage.text == line.quote).limit(1)
    is_imported = line.kind is SourceKind.PAGE and session.scalar(imported) is not None
    return is_imported and not session.get(Correction, line.key)
