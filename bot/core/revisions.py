"""Count the transactions that change what a process may have cached. No writer has to remember to."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from sqlalchemy import event, select, update
from sqlalchemy.orm import ORMExecuteState, Session

from models.lessons import Correction, Notice, SavedAnswer
from models.recalls import Recall
from models.settings import Revision


class Counted(StrEnum):
    LESSONS = "lessons"
    RECALLS = "recalls"


COUNTED_AS: dict[type, Counted] = {
    SavedAnswer: Counted.LESSONS,
    Correction: Counted.LESSONS,
    Notice: Counted.LESSONS,
    Recall: Counted.RECALLS,
}


def current(session: Session, counted: Counted) -> int:
    return session.scalars(select(Revision.number).filter_by(name=counted)).one()


class CountingSession(Session):
    """The session of every write."""


@event.listens_for(CountingSession, "before_flush")
def _note_objects(session: Session, *_: object) -> None:
    modified = filter(session.is_modified, session.dirty)
    _note(session, map(type, [*session.new, *modified, *session.deleted]))


@event.listens_for(CountingSession, "do_orm_execute")
def _note_statement(state: ORMExecuteState) -> Any:
    kind = state.bind_mapper.class_ if state.bind_mapper else None
    if kind not in COUNTED_AS or not (state.is_update or state.is_delete):
        return None
    result = state.invoke_statement()
    if getattr(result, "rowcount", None) != 0:  # A statement with RETURNING has no count.
        _note(state.session, [kind])
    return result


@event.listens_for(CountingSession, "before_commit")
def _count(session: Session) -> None:
    # The counter is locked last of all, so it cannot be part of a deadlock.
    session.flush()
    for counted in sorted(session.info.pop("changed", ())):
        session.execute(update(Revision).filter_by(name=counted).values(number=Revision.number + 1))


def _note(session: Session, kinds: Iterable[type]) -> None:
    session.info.setdefault("changed", set()).update(COUNTED_AS[kind] for kind in kinds if kind in COUNTED_AS)
