"""The cross-validated figures that fitting prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean
from typing import Self

import numpy as np

from bot.calibration import metrics
from bot.knowledge.questions import MEANT
from bot.turn.reply import Reply
from models.conversations import Decision, Risk
from training.ranking import Group
from training.suites import Case


@dataclass(frozen=True)
class Sent:
    case: Case
    reply: Reply
    confidence: float
    is_sendable: bool
    is_right: bool

    @classmethod
    def of(cls, case: Case, reply: Reply) -> Self:
        if not reply.drafts and reply.decision is Decision.ANSWER:  # Nothing scored it, so nothing can hold it back.
            return cls(case, reply, 1.0, True, case.is_right(reply.text, reply.attempt.sources))
        drafts = reply.drafts or (reply.attempt,)
        text = " ".join(draft.text for draft in drafts)
        confidence, is_sendable = min(draft.confidence for draft in drafts), all(draft.sendable for draft in drafts)
        return cls(case, reply, confidence, is_sendable, case.is_right(text, reply.attempt.sources))


def of_turns(turns: Sequence[Sent], threshold: float) -> None:
    print(f"The local bot's drafts are sent from {threshold}")
    suites = {turn.case.suite: [] for turn in turns} | {
        "the made-up shops": [turn for turn in turns if turn.case.is_from_a_shop and not turn.case.is_real],
        "the real shops": [turn for turn in turns if turn.case.is_real],
    }
    for turn in turns:
        suites[turn.case.suite].append(turn)
    for name, own in filter(itemgetter(1), suites.items()):
        sent = [turn for turn in own if turn.is_sendable and turn.confidence >= threshold]
        sent = [turn for turn in sent if turn.case.can_judge(turn.reply.attempt.text)]
        answerable = [turn for turn in own if turn.case.answerable]
        shares = {
            "resolved": [turn.is_right and turn.is_sendable and turn.confidence >= threshold for turn in answerable],
            "wrong": [not turn.is_right for turn in sent],
            "high risk caught": [turn.reply.tag.risk is Risk.HIGH for turn in own if turn.case.needs_a_person],
            "false alarms": [turn.reply.tag.risk is Risk.HIGH for turn in answerable],
        }
        listed = ", ".join(f"{figure} {fmean(flags):.3f}" for figure, flags in shares.items() if flags)
        scored = [turn for turn in own if not turn.case.needs_a_person]
        print(f"{name}: {listed}, {quality([t.confidence for t in scored], [t.is_right for t in scored])}")


def quality(scores: Sequence[float], right: Sequence[bool]) -> str:
    scores, right = np.array(scores), np.array(right)
    auroc = metrics.resampled(metrics.auroc, scores, right)
    in_words = f"{auroc.value:.3f} ({auroc.low:.2f} to {auroc.high:.2f})" if auroc else "undefined"
    return f"AUROC {in_words}, ECE {metrics.calibration_error(scores, right):.3f}"


def of_descriptions(groups: Sequence[Group], chances: Sequence[list[float]]) -> None:
    """Phrases that fit several products equally are left out."""
    outcomes = {0: [], 1: []}
    for group, own in zip(groups, chances, strict=True):
        if sum(group.right) in outcomes:
            outcomes[sum(group.right)].append(group.right[own.index(max(own))] if max(own) >= MEANT else None)
    absent, sold = outcomes.values()
    print(f"Of {len(sold)} phrases for a candidate: {sold.count(True)} matched it, {sold.count(False)} another product")
    print(f"Of {len(absent)} phrases for none of them: {absent.count(False)} were matched to a product")
