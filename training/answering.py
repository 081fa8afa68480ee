"""Fit each step of the local bot in turn. A step learns from what the steps before it make of shops that they have
not seen, as it will in a new shop."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.answers import computed
from bot.answers.computed.findings import Finding
from bot.answers.quoting import quotation
from bot.answers.reader import worth_reading
from bot.answers.signals import fitness
from bot.calibration.calibrator import Calibrator, Point, curve, shipped_calibrator
from bot.calibration.probe import shipped_probe
from bot.core.profile import BUDGET
from bot.knowledge.catalogue import descriptions
from bot.knowledge.search import reading
from bot.knowledge.search.ranking import features
from bot.runtime import SHIPPED
from bot.trust import signals
from bot.turn import pipeline
from bot.turn.flows.local_answers import SURE
from training import figures, learners, ranking
from training.figures import Sent
from training.folds import Folds, save
from training.learners import Row
from training.ranking import Group
from training.suites import Case, Described

QUOTED = "answers reading retrieval token_mean covered lead by_rule from_product product_doubt question_length".split()


def fit_descriptions(phrases: Sequence[Described], folds: Folds, origin: str) -> None:
    def group(each: Described) -> Group:
        index = each.shop.knowledge.index()
        phrase = index.speller.mend(each.phrase)
        listings = descriptions.candidates(phrase, index)
        right = [listing.handle in each.handles for listing in listings]
        return Group(each.fold, descriptions.features(phrase, listings, index), right)

    groups = [each for each in folds.run("Matching descriptions", group, phrases) if each.right]
    folds.fit("descriptions", lambda seen: vars(ranking.fit_choice(seen, origin)), groups)
    rows = folds.run(
        "Ranking", lambda each: Row(each.fold, descriptions.ranked(each.features)[1], any(each.right)), groups
    )
    folds.fit("sold", lambda seen: vars(learners.logistic(seen, origin)), rows)
    figures.of_descriptions(groups, folds.run("Weighing", lambda each: descriptions.chances(each.features), groups))


def fit_search(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def group(case: Case) -> Group:
        found = case.shop.knowledge.retrieve(case.question)
        evidence = features(case.shop.knowledge.index(), case.question, found)
        return Group(case.fold, evidence, [case.is_answered_by(candidate.source) for candidate in found])

    groups = [each for each in folds.run("Searching", group, cases) if each.right]
    folds.fit("search", lambda seen: vars(ranking.fit(seen, origin)), groups)


def fit_computed(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def row(case: Case) -> Row | None:
        finding = computed.at_first_sight(case.question, case.shop.knowledge)
        return finding and _of_finding(case, finding)

    rows = list(filter(None, folds.run("Computing", row, cases)))
    folds.fit("computed", lambda seen: vars(learners.logistic(seen, origin)), rows)


def fit_reader(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def group(case: Case) -> Group:
        sources = worth_reading(case.shop.knowledge.passages(case.question))
        evidence = [each.evidence for each in reading.skim(case.question, sources, SHIPPED)]
        return Group(case.fold, evidence, list(map(case.is_answered_by, sources)))

    groups = [each for each in folds.run("Reading", group, _left_to_the_reader(cases, folds)) if each.right]
    folds.fit("reader", lambda seen: vars(ranking.fit(seen, origin)), groups)


def fit_second_readings(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    """The large model's probe, and then how its word is weighed against the small models'."""

    def unsettled_lines(case: Case) -> list[tuple[str, Row]]:
        sources = worth_reading(case.shop.knowledge.passages(case.question))
        return [
            (reading.prompt(case.question, source), Row(case.fold, skimmed.evidence, case.is_answered_by(source)))
            for source, skimmed in zip(sources, reading.skim(case.question, sources, SHIPPED), strict=True)
            if reading.is_unsettled(source, skimmed.answers)
        ]

    def unsettled_finding(case: Case) -> list[tuple[str, Row]]:
        finding = computed.at_first_sight(case.question, case.shop.knowledge)
        is_unsettled = finding and computed.is_unsettled(finding)
        return [(computed.prompt(case.question, finding), _of_finding(case, finding))] if is_unsettled else []

    doubts = {
        "second_reader": folds.run("Finding doubts", unsettled_lines, _left_to_the_reader(cases, folds)),
        "second_computed": folds.run("Finding doubts", unsettled_finding, cases),
    }
    asked = {
        name: [replace(row, features=(prompt, row.features)) for own in found for prompt, row in own]
        for name, found in doubts.items()
    }
    leanings = folds.run("Asking the large model", _with_leanings, [row for rows in asked.values() for row in rows])
    folds.fit("answering", lambda seen: vars(learners.probe(seen, origin)), leanings)
    for name, rows in asked.items():
        probed = folds.run("Probing", _with_the_probe, rows)
        folds.fit(name, lambda seen: vars(learners.logistic(seen, origin)), probed)


def fit_quoted(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def row(case: Case) -> Row | None:
        found = case.shop.knowledge.passages(case.question)
        if not (look := quotation(case.question, found, SHIPPED)):
            return None
        evidence = signals.features(look.score.signals) | fitness.circumstances(look.draft, case.question)
        return Row(case.fold, evidence, case.is_right(look.draft.text, look.draft.cited), case.suite)

    def calibrator(seen: list[Row]) -> dict:
        return Calibrator((learners.forest(seen, QUOTED),), shipped_calibrator("quoted").curve, origin).as_json()

    folds.fit("quoted", calibrator, list(filter(None, folds.run("Quoting", row, _left_to_the_reader(cases, folds)))))


def fit_threshold(cases: Sequence[Case], folds: Folds) -> list[Sent]:
    """From whole turns, as a shopper would get them. Only the shops are like real traffic, so only they count."""
    turns = folds.run("Whole turns", lambda case: Sent.of(case, pipeline.respond(case.inquiry, case.shop)), cases)
    sendable = [turn for turn in turns if turn.is_sendable and turn.case.is_from_a_shop]
    points = curve([turn.confidence for turn in sendable], [turn.is_right for turn in sendable])
    calibrator = replace(shipped_calibrator("quoted"), curve=tuple(_cautious(each, len(sendable)) for each in points))
    save("quoted", calibrator.as_json())
    figures.of_turns(turns, calibrator.threshold_for(BUDGET))
    return turns


def _cautious(point: Point, drafts: int) -> Point:
    """One standard error higher, since a threshold that only just keeps the budget here would often break it."""
    spread = math.sqrt(point.error * (1 - point.error) / max(point.share * drafts, 1))
    return replace(point, error=round(min(point.error + spread, 1), 4))


def _left_to_the_reader(cases: Sequence[Case], folds: Folds) -> list[Case]:
    def is_left(case: Case) -> bool:
        finding = computed.at_first_sight(case.question, case.shop.knowledge)
        return finding is None or finding.confidence < SURE

    return [case for case, left in zip(cases, folds.run("Sorting", is_left, cases), strict=True) if left]


def _of_finding(case: Case, finding: Finding) -> Row:
    return Row(case.fold, finding.evidence, case.is_right(finding.text, finding.sources), case.suite)


def _leanings(row: Row) -> np.ndarray:
    prompt, _ = row.features
    return SHIPPED.large_model().leanings([prompt])[0]


def _with_leanings(row: Row) -> Row:
    return replace(row, features=_leanings(row))


def _with_the_probe(row: Row) -> Row:
    _, evidence = row.features
    return replace(row, features=evidence | {"large_model": shipped_probe("answering").log_odds(_leanings(row))})
