"""Fit each step of the local bot in turn. A step learns from what the steps before it make of shops that they have
not seen, as it will in a new shop."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers import computed
from bot.answers.computed.everyday import ABROAD, AT_HOME, subject_of, unread_in
from bot.answers.computed.findings import Finding
from bot.answers.quoting import quotation
from bot.answers.reader import worth_reading
from bot.answers.signals import fitness
from bot.calibration.calibrator import Calibrator, curve, shipped_calibrator
from bot.calibration.linear import logit
from bot.core.everyday import EVERYDAY
from bot.core.profile import BUDGET
from bot.knowledge import everyday
from bot.knowledge.catalogue import descriptions
from bot.knowledge.search import reading
from bot.knowledge.search.ranking import features
from bot.runtime import SHIPPED
from bot.trust import signals
from bot.turn import pipeline
from training import examples, figures, learners, ranking
from training.figures import Sent
from training.folds import Folds, save
from training.learners import Row
from training.ranking import Group
from training.suites import FOLDS, REAL_LINES, Case, Described

QUOTED = "answers reading retrieval token_mean covered lead by_rule from_product product_doubt question_length".split()
QUOTED += ["on_subject", "off_subject", "from_answer", "for_a_place", "asks_a_field", "asks_to_shop", "asks_to_compare"]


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

    groups = _weighted(folds.run("Searching", group, cases), cases)
    folds.fit("search", lambda seen: vars(ranking.fit(seen, origin)), groups)


def fit_lines(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    """How likely a line of a real shop's pages is to answer an everyday question."""
    rows = []
    for case in {case.suite: case for case in cases if case.is_real}.values():
        for subject in EVERYDAY:
            keys = tuple(REAL_LINES[case.suite].get(subject, "").split())
            found = everyday.candidates(subject, case.shop.knowledge.index())
            rows += [Row(case.fold, evidence, line.key.startswith(keys)) for line, evidence in found.items()]
    folds.fit("lines", lambda seen: vars(learners.logistic(seen, origin)), rows)


def fit_computed(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def rows_of(case: Case) -> list[tuple[str, Row]]:
        findings = computed.findings(case.question, case.shop.knowledge)
        return [(each.kind, _of_finding(case, each)) for each in findings if case.can_judge(each.text)]

    untaught = [case for case in cases if case.suite != "saved answers"]  # There, a manager's words come first.
    found = [each for own in folds.run("Computing", rows_of, untaught) for each in own]
    for name in ("everyday", "field", "computed"):
        rows = [row for kind, row in found if kind == name]
        folds.fit(name, lambda seen: vars(learners.logistic(seen, origin)), rows)


def fit_approved(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    """An approved answer is right if its question was asked. The message model was not trained on these."""
    knowledge, rows = cases[0].shop.knowledge, []
    for number, example in enumerate(examples.on_subjects(examples.DATA / "subjects" / "held-out.txt")):
        question = knowledge.understand(example.text)
        subject, chance = subject_of(question, knowledge)
        unread = unread_in(question, subject, EVERYDAY[subject].question, knowledge)
        is_right = bool({subject, ABROAD.get(subject), AT_HOME.get(subject)} & example.subjects)
        rows.append(Row(number % FOLDS, {"asked": logit(chance), "read": 1 - unread}, is_right))
    folds.fit("approved", lambda seen: vars(learners.logistic(seen, origin)), rows)


def fit_reader(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def group(case: Case) -> Group:
        sources = worth_reading(case.shop.knowledge.passages(case.question))
        evidence = [each.evidence for each in reading.read(case.question, sources, SHIPPED)]
        return Group(case.fold, evidence, list(map(case.is_answered_by, sources)))

    groups = _weighted(folds.run("Reading", group, cases), cases)
    folds.fit("reader", lambda seen: vars(ranking.fit(seen, origin)), groups)


def fit_quoted(cases: Sequence[Case], folds: Folds, origin: str) -> None:
    def row(case: Case) -> Row | None:
        found = case.shop.knowledge.passages(case.question)
        if not (look := quotation(case.question, found, SHIPPED)):
            return None
        evidence = signals.features(look.score.signals) | fitness.circumstances(look.draft, case.question)
        return Row(case.fold, evidence, case.is_right(look.draft.text, look.draft.cited), case.suite, case.weight)

    def calibrator(seen: list[Row]) -> dict:
        return Calibrator((learners.forest(seen, QUOTED),), shipped_calibrator("quoted").curve, origin).as_json()

    folds.fit("quoted", calibrator, list(filter(None, folds.run("Quoting", row, cases))))


def fit_threshold(cases: Sequence[Case], folds: Folds) -> list[Sent]:
    """From whole turns, as a shopper would get them. Only the shops are like real traffic, so only they count."""
    turns = folds.run("Whole turns", lambda case: Sent.of(case, pipeline.respond(case.inquiry, case.shop)), cases)
    sendable = [turn for turn in turns if turn.is_sendable and turn.case.is_from_a_shop]
    sendable = [turn for turn in sendable if turn.case.can_judge(turn.reply.attempt.text)]
    sendable = [turn for turn in sendable for _ in range(turn.case.weight)]
    points = curve([turn.confidence for turn in sendable], [turn.is_right for turn in sendable])
    calibrator = replace(shipped_calibrator("quoted"), curve=points)
    save("quoted", calibrator.as_json())
    figures.of_turns(turns, calibrator.threshold_for(BUDGET))
    return turns


def _weighted(groups: Sequence[Group], cases: Sequence[Case]) -> list[Group]:
    return [group for group, case in zip(groups, cases, strict=True) if group.right for _ in range(case.weight)]


def _of_finding(case: Case, finding: Finding) -> Row:
    return Row(case.fold, finding.evidence, case.is_right(finding.text, finding.sources), case.suite, case.weight)
