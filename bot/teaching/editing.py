"""A manager's changes to saved answers, notices and imported lines."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, false, select
from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.knowledge.catalogue.fields import live_product
from bot.knowledge.sources import Source, from_answer
from bot.teaching import personal, recalls
from bot.teaching.citations import Cited
from models.base import now
from models.lessons import AnswerStatus, Correction, Notice, SavedAnswer
from models.recalls import Recall

LONGEST = 1000


def revise(session: Session, answer: SavedAnswer, question: str, text: str, product: str) -> None:
    if answer.question != _worded("question", question):  # It now answers something else.
        answer.wordings = []
    answer.question, answer.text = _worded("question", question), _worded("answer", text)
    if product != answer.product:  # Its own product may have left the catalogue.
        answer.product = _handle(session, product)


def publish(session: Session, answer: SavedAnswer, question: str, text: str, product: str) -> Recall | None:
    """Put it in use with these words. The recall is of those that it had before, if a shopper was told them."""
    before = recalls.line_of(from_answer(answer)) if answer.status is AnswerStatus.APPROVED else None
    revise(session, answer, question, text, product)
    approve(answer)
    session.add(answer)
    session.flush()
    recalls.approve(session, recalls.line_of(from_answer(answer)))
    return recalls.withdraw(session, before, answer.text) if before else None


def supersede(session: Session, answer: SavedAnswer, others: Collection[int]) -> Recall | None:
    """One question has one answer. The recall is of an earlier one's words, if a shopper was told them."""
    is_the_same = SavedAnswer.id.in_(others) | (SavedAnswer.subject == answer.subject if answer.subject else false())
    in_use = select(SavedAnswer).where(is_the_same, SavedAnswer.id != answer.id).filter_by(status=AnswerStatus.APPROVED)
    recall = None
    for earlier in session.scalars(in_use).all():
        earlier.status, earlier.review = AnswerStatus.RETIRED, None
        recall = recalls.withdraw(session, recalls.line_of(from_answer(earlier)), answer.text) or recall
    return recall


def approve(answer: SavedAnswer) -> None:
    if gap := personal.GAP.search(f"{answer.question} {answer.text}"):
        raise CandorError(f"{gap[0]} marks where a personal detail was removed. Reword that part first.")
    answer.status, answer.review = AnswerStatus.APPROVED, None


def retire(session: Session, answer: SavedAnswer) -> Recall | None:
    was_in_use = answer.status is AnswerStatus.APPROVED
    answer.status, answer.review = AnswerStatus.RETIRED, None
    return recalls.withdraw(session, recalls.line_of(from_answer(answer)), "") if was_in_use else None


def post_notice(session: Session, text: str, expires_at: datetime, topics: list[str], product: str = "") -> None:
    if expires_at <= now():
        raise CandorError("The notice would have ended already.")
    text = _worded("notice", text)
    closed = text + "." if text[-1].isalnum() else text
    session.add(Notice(text=closed, expires_at=expires_at, topics=topics, product=_handle(session, product)))


def correct(session: Session, source: Source, text: str | None) -> Recall | None:
    """Quote `text` in place of an imported line. None hides the line, and its own words restore it."""
    earlier = session.get(Correction, source.key)
    before, correction = earlier.text if earlier else source.quote, correction_of(source, text)
    if correction.text == source.quote:
        session.execute(delete(Correction).where(Correction.passage == source.key))
    else:
        session.merge(correction)
    return recalls.withdraw(session, Cited(source.title, before), correction.text)


def correction_of(source: Source, text: str | None) -> Correction:
    worded = "" if text is None else text if text == source.quote else _worded("line", text)
    return Correction(passage=source.key, product=source.product, text=worded)


def _worded(what: str, text: str) -> str:
    text = " ".join(text.split())
    if not any(character.isalnum() for character in text):
        raise CandorError(f"The {what} is empty.")
    if len(text) > LONGEST:
        raise CandorError(f"The {what} has {len(text):,} characters; the limit is {LONGEST:,}.")
    return text


def _handle(session: Session, product: str) -> str | None:
    if product.strip() and not live_product(session, product.strip()):
        raise CandorError(f'No product has the handle "{product}". Pick one from the list, or leave it empty.')
    return product.strip() or None
