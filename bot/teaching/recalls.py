"""Take back an answer. One that was marked wrong is not given again until its source is mended."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.errors import CandorError
from bot.core.settings import LOCAL_MODEL
from bot.knowledge.lessons import digest_of
from bot.knowledge.sources import Source
from bot.knowledge.vectors import digest
from bot.locales import chat
from bot.teaching import citations
from bot.teaching.citations import Cited, SentReply
from bot.teaching.outdated import Outdated
from models.base import now
from models.conversations import Turn
from models.recalls import SOURCE_CHANGED, Cause, Hold, Recall, Retraction
from models.trust import ScoredDraft, Verdict

RECALLS_LOCK = 0x4ECA


def line_of(source: Source) -> Cited:
    return Cited(source.title, source.quote)


def held(session: Session) -> Sequence[Recall]:
    return session.scalars(select(Recall).where(Recall.hold != Hold.NONE)).all()


def is_taken_back(session: Session, question: str, lines: frozenset[Cited]) -> bool:
    """Whether an answer that was drafted earlier has since been marked wrong, or had its source corrected."""
    return any(
        forbids(each, question, lines) or (each.replacement and citations.cited(each.lines) <= lines)
        for each in session.scalars(select(Recall))
    )


def forbids(recall: Recall, question: str, lines: Iterable[Cited]) -> bool:
    is_the_same = citations.cited(recall.lines) <= set(lines)
    return is_the_same and (recall.hold is Hold.ALL or digest_of(question) in recall.marks.values())


def judge(session: Session, turn: Turn, draft: ScoredDraft | None, question: str, verdict: Verdict) -> Recall | None:
    """Follow a verdict on a turn's answer. A draft that no shopper got is no cause for a recall."""
    shown = draft.sources if draft else turn.sources
    sources = [each for each in shown if each["title"] != chat.SHOP_NOTICE] or shown  # A notice only went with it.
    # A model's other citations vary from one reply to the next. Its first is the one that the reply rests on.
    lines = citations.cited(sources if turn.model == LOCAL_MODEL else sources[:1])
    was_told = any(lines <= telling.lines for telling in citations.sent_replies(session, Turn.id == turn.id))
    if not (lines and was_told):
        return None
    if verdict is Verdict.RIGHT:
        _unmark(session, lines, turn)
        return None
    return _mark(session, lines, {str(turn.id): digest_of(question)}, verdict)


def narrow(session: Session, recall: Recall, place: int) -> Recall:
    """A manager has said which of its lines is the wrong one. That line's own recall takes over."""
    if len(recall.lines) < 2 or place >= len(recall.lines):
        raise CandorError("This recall has no such line.")
    marks, recall.marks = recall.marks, {}
    recall.hold, recall.settled_at = Hold.NONE, recall.settled_at or now()
    return _mark(session, citations.cited([recall.lines[place]]), marks, Verdict.WRONG)


def told(session: Session, recall: Recall) -> list[SentReply]:
    """The replies that misled. Where the source is right, those are only the ones that were marked."""
    replies = citations.of_all(session, citations.cited(recall.lines))
    return [each for each in replies if not recall.is_only_a_miss or str(each.turn_id) in recall.marks]


def _mark(session: Session, lines: frozenset[Cited], marks: dict[str, str], verdict: Verdict) -> Recall:
    recall = _opened(session, lines, Cause.MARKED_WRONG)
    is_wrong_for_others = recall.hold is Hold.ALL and bool(recall.marks.keys() - marks.keys())
    hold = Hold.ALL if verdict is Verdict.WRONG or is_wrong_for_others else Hold.ITS_OWN
    if hold is not recall.hold or marks.keys() - recall.marks.keys():
        recall.marks, recall.hold, recall.settled_at = recall.marks | marks, hold, None
    if recall.cause is Cause.RESTORED:
        recall.cause = Cause.MARKED_WRONG
    return recall


def withdraw(session: Session, old: Cited, replacement: str) -> Recall | None:
    """For a source that a manager has reworded or, with no replacement, retired. None if nobody was told it."""
    _update_replacements(session, old, replacement)
    if replacement:
        approve(session, Cited(old.title, replacement))
    if old.quote == replacement or not citations.of_all(session, frozenset([old])):
        return None
    return _replaced(session, old, replacement)


def withdraw_imported(session: Session, outdated: Outdated) -> None:
    """For the lines that an import has changed, dropped or brought back."""
    for old in outdated.suggested:
        _update_replacements(session, old, outdated.successor_of(old))
    for old in outdated.told:
        _replaced(session, old, outdated.successor_of(old))
    for old, new in outdated.repriced.items():
        _update_replacements(session, old, new)
        if citations.of_all(session, frozenset([old])):
            _replaced(session, old, new).cause = Cause.REPRICED
    for recall in session.scalars(select(Recall).where(Recall.cause.in_(SOURCE_CHANGED))):
        if citations.cited(recall.lines) <= outdated.added:
            _bring_back(session, recall)


def approve(session: Session, line: Cited) -> None:
    """A manager has put these very words in use, so they may be given again."""
    if recall := _find(session, frozenset([line])):
        recall.hold = Hold.NONE
        _bring_back(session, recall)


def _bring_back(session: Session, recall: Recall) -> None:
    """Its line stands again. Shoppers need a correction only if the answer was marked wrong."""
    recall.replacement = ""
    if recall.marks:
        recall.cause = Cause.MARKED_WRONG
    else:
        recall.cause = Cause.RESTORED
        _needs_nothing_more(session, recall)


def _update_replacements(session: Session, old: Cited, replacement: str) -> None:
    """A correction has itself been corrected."""
    for recall in session.scalars(select(Recall).filter_by(replacement=old.quote)) if old.quote else ():
        if citations.cited(recall.lines) == {Cited(old.title, replacement)}:
            _bring_back(session, recall)
        elif recall.lines[0]["title"] == old.title:
            recall.cause = Cause.REPRICED if recall.cause is Cause.REPRICED else _cause(replacement)
            recall.replacement = replacement
            recall.settled_at = None if _has_sent_any(session, recall) else recall.settled_at


def _replaced(session: Session, old: Cited, replacement: str) -> Recall:
    """Holds stay, in case an import brings the line back."""
    for wider in held(session):
        if frozenset([old]) < citations.cited(wider.lines):  # The line's own recall lists all of its shoppers.
            wider.cause, wider.settled_at = _cause(replacement), wider.settled_at or now()
    recall = _opened(session, frozenset([old]), _cause(replacement))
    recall.cause, recall.replacement = _cause(replacement), replacement
    if not _has_corrected_everyone(session, recall):
        recall.settled_at = None
    return recall


def _has_corrected_everyone(session: Session, recall: Recall) -> bool:
    corrected = set(session.scalars(select(Retraction.conversation_id).filter_by(recall_id=recall.id)))
    return all(each.conversation_id in corrected for each in citations.of_all(session, citations.cited(recall.lines)))


def _cause(replacement: str) -> Cause:
    return Cause.CORRECTED if replacement else Cause.RETIRED


def _unmark(session: Session, lines: frozenset[Cited], turn: Turn) -> None:
    take_lock(session, RECALLS_LOCK)
    for recall in session.scalars(select(Recall)).all():
        if str(turn.id) in recall.marks and citations.cited(recall.lines) <= lines:
            recall.marks = {turn_id: wording for turn_id, wording in recall.marks.items() if turn_id != str(turn.id)}
            if not recall.marks and recall.cause is Cause.MARKED_WRONG:
                recall.hold = Hold.NONE
                _needs_nothing_more(session, recall)


def _needs_nothing_more(session: Session, recall: Recall) -> None:
    """Unless corrections went out, which are then mistaken themselves."""
    recall.settled_at = None if _has_sent_any(session, recall) else recall.settled_at or now()


def _has_sent_any(session: Session, recall: Recall) -> bool:
    return session.scalar(select(Retraction).filter_by(recall_id=recall.id).limit(1)) is not None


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
