"""Turns that a manager keeps, with what should come of each."""

import json
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.conversations import transcript
from bot.conversations.masking import mask
from bot.conversations.reasons import HELD_BACK
from bot.core.errors import CandorError
from bot.evaluation.rehearsals import questions
from bot.evaluation.trials import Asked, Trial, holds
from bot.knowledge.questions import Said
from bot.teaching import citations, personal, proposed_answers
from models.conversations import Decision, Risk, Turn
from models.recalls import Recall
from models.rehearsals import Expect, KeptTest
from models.trust import Origin, ScoredDraft

MOST_TESTS = 500
SUM = re.compile(r"[$€£]\d(?:[\d,.]{0,12}\d)?")
LONGEST_EVIDENCE = 8
"""In words."""


def every(session: Session) -> Sequence[KeptTest]:
    return session.scalars(select(KeptTest).order_by(KeptTest.id.desc())).all()


def keep(session: Session, turn: Turn) -> KeptTest:
    """It expects what the bot did, unless that was marked wrong. The shopper's details are taken out."""
    if earlier := session.scalar(select(KeptTest).filter_by(turn_id=turn.id)):
        return earlier
    asked, published = questions.asked_in(session, turn), proposed_answers.published_text(session)
    if not asked.message:
        raise CandorError("That turn has no words to ask again.")
    if (session.scalar(select(func.count(KeptTest.id))) or 0) >= MOST_TESTS:
        raise CandorError(f"There can be {MOST_TESTS} kept tests. Delete one first.")
    names = proposed_answers.names_in(transcript.messages(session, turn.conversation_id), published)

    def stripped(text: str) -> str:
        return personal.strip(text, names, published) or "Hello"

    test = KeptTest(turn_id=turn.id, message=stripped(asked.message), product=asked.page)
    test.history = [{"role": "shopper" if s.by_shopper else "bot", "text": stripped(s.text)} for s in asked.history]
    test.evidence = _evidence(turn) if _is_right(session, turn) else []
    test.expect = Expect.ANSWER if test.evidence else Expect.HUMAN if turn.risk is Risk.HIGH else Expect.NO_ANSWER
    session.add(test)
    session.flush()
    return test


def revise(test: KeptTest, message: str, expect: Expect, evidence: str) -> None:
    """`evidence` has its alternatives between bars, as in a sheet for `candor eval`."""
    wanted = [each.strip() for each in evidence.split("|") if each.strip() and expect is Expect.ANSWER]
    if expect is Expect.ANSWER and not wanted:
        raise CandorError("Give some words that a right answer holds.")
    test.message, test.expect, test.evidence = mask(transcript.checked(message)), expect, wanted


def as_asked(test: KeptTest) -> Asked:
    history = tuple(Said(each["role"] == "shopper", each["text"], test.product) for each in test.history)
    return Asked(test.message, test.product, history, tuple(test.evidence), test.expect is Expect.HUMAN)


def passes(trial: Trial) -> bool:
    if trial.asked.evidence:
        return trial.is_resolved
    return trial.reply.decision is Decision.ESCALATE if trial.asked.needs_a_person else not trial.is_answer


def as_lines(tests: Sequence[KeptTest]) -> str:
    """A file for `candor eval`."""
    fields = ("id", "message", "product", "history", "expect", "evidence")
    return "".join(json.dumps({name: getattr(test, name) for name in fields}) + "\n" for test in tests)


def _is_right(session: Session, turn: Turn) -> bool:
    drafts = session.scalars(select(ScoredDraft).filter_by(turn_id=turn.id))
    verdicts = [draft.verdict(Origin.AUDIT, Origin.ROUND, Origin.AGENT) for draft in drafts]
    recalled = (
        citations.cited(each.lines) for each in session.scalars(select(Recall)) if each.marks or each.replacement
    )
    if False in verdicts or any(lines <= citations.cited(turn.sources) for lines in recalled):
        return False
    would_be_sent = turn.decision is Decision.ANSWER or not set(HELD_BACK).isdisjoint(turn.reasons)
    return bool(turn.draft) and turn.risk is not Risk.HIGH and (would_be_sent or True in verdicts)


def _evidence(turn: Turn) -> list[str]:
    """A sum that the answer took from its source or, with none, the most words in a row that it took."""
    draft = turn.draft or ""
    shared = (_longest_run(draft.split(), source["quote"].split()) for source in turn.sources)
    run = max(shared, key=len, default=[]) or draft.split()
    quoted = " ".join(source["quote"] for source in turn.sources)
    if sums := [each for each in SUM.findall(draft) if holds(quoted, [each])]:
        return sums[:1]
    return [" ".join(run[:LONGEST_EVIDENCE]).strip(".,;:")] if turn.sources else []


def _longest_run(ours: list[str], theirs: list[str]) -> list[str]:
    match = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match()
    return ours[match.a : match.a + match.size]
