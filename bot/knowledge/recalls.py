"""Take back an answer. One that was marked wrong is not given again until its source is mended."""

from collections.abc import Collection, Iterable, Sequence

from rapidfuzz import fuzz, process
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.settings import LOCAL_MODEL
from bot.knowledge import told
from bot.knowledge.lessons import digest_of
from bot.knowledge.sources import Source
from bot.knowledge.told import Cited
from bot.knowledge.vectors import digest
from models.base import now
from models.conversations import Turn
from models.recalls import Cause, Hold, Recall
from models.trust import ScoredDraft

RECALLS_LOCK = 0x4ECA
REWORDED = 70
"""From 0 to 100, how like a removed line a new one must be to count as its correction."""


def line_of(source: Source) -> Cited:
    return Cited(source.title, source.quote)


def held(session: Session) -> Sequence[Recall]:
    return session.scalars(select(Recall).where(Recall.hold != Hold.NONE)).all()


def forbids(recall: Recall, question: str, sources: Iterable[Source]) -> bool:
    is_the_same = told.cited(recall.lines) <= set(map(line_of, sources))
    return is_the_same and (recall.hold is Hold.ALL or digest_of(question) in recall.marks.values())


def judge(session: Session, turn: Turn, draft: ScoredDraft | None, question: str, *, is_right: bool) -> Recall | None:
    """Follow a verdict on a turn's answer. A draft that no shopper got is no cause for a recall."""
    sources = draft.sources if draft else turn.sources
    # A model's other citations vary from one reply to the next. Its first is the one that the reply rests on.
    lines = told.cited(sources if turn.model == LOCAL_MODEL else sources[:1])
    was_told = any(lines <= telling.lines for telling in told.tellings(session, Turn.id == turn.id))
    if not (lines and was_told):
        return None
    if is_right:
        _unmark(session, lines, turn)
        return None
    recall = _opened(session, lines, Cause.MARKED_WRONG)
    if str(turn.id) not in recall.marks:
        recall.marks = recall.marks | {str(turn.id): digest_of(question)}
        recall.hold, recall.settled_at = Hold.ALL, None
    return recall


def withdraw(session: Session, old: Cited, replacement: str) -> Recall | None:
    """For a source that a manager has reworded or, with no replacement, retired. None if nobody was told it."""
    if replacement:
        approve(session, Cited(old.title, replacement))
    if old.quote == replacement or not told.of_all(session, frozenset([old])):
        return None
    return _replaced(session, old, replacement)


def withdraw_imported(session: Session, removed: Collection[Cited], added: Collection[Cited]) -> None:
    """For the lines that an import has changed or dropped. Each must have been told to somebody."""
    for old in removed:
        beside = [line.quote for line in added if line.title == old.title]
        nearest = process.extractOne(old.quote, beside, scorer=fuzz.ratio, score_cutoff=REWORDED)
        _replaced(session, old, nearest[0] if nearest else "")


def approve(session: Session, line: Cited) -> None:
    """A manager has put these very words in use, so they may be given again."""
    if recall := _find(session, frozenset([line])):
        recall.hold, recall.replacement = Hold.NONE, ""


def _replaced(session: Session, old: Cited, replacement: str) -> Recall:
    cause = Cause.CORRECTED if replacement else Cause.RETIRED
    for recall in held(session):
        if old in told.cited(recall.lines):  # It can no longer be given, so the hold has done its work.
            recall.hold, recall.cause, recall.replacement = Hold.NONE, cause, replacement
    recall = _opened(session, frozenset([old]), cause)
    recall.cause, recall.replacement, recall.settled_at = cause, replacement, None
    return recall


def _unmark(session: Session, lines: frozenset[Cited], turn: Turn) -> None:
    if not (recall := _find(session, lines)) or str(turn.id) not in recall.marks:
        return
    recall.marks = {turn_id: wording for turn_id, wording in recall.marks.items() if turn_id != str(turn.id)}
    if not recall.marks and recall.cause is Cause.MARKED_WRONG:
        recall.hold, recall.settled_at = Hold.NONE, recall.settled_at or now()


def _opened(session: Session, lines: frozenset[Cited], cause: Cause) -> Recall:
    if not (recall := _find(session, lines)):
        listed = [line._asdict() for line in sorted(lines)]
        session.add(recall := Recall(key=_key(lines), lines=listed, cause=cause, hold=Hold.NONE))
        session.flush()
    return recall


def _find(session: Session, lines: frozenset[Cited]) -> Recall | None:
    take_lock(session, RECALLS_LOCK)
    return session.scalar(select(Recall).filter_by(key=_key(lines)))


def _key(lines: frozenset[Cited]) -> str:
    return digest("\0".join(part for line in sorted(lines) for part in line))
