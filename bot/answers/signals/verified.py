"""Score a draft that a trusted model wrote and a second call has judged.

Exact checks are vetoes. The local judges were fitted on a weak model's drafts and say little about a good one's, so
they have no say here.
"""

import re

from bot.answers.brief import Brief
from bot.answers.drafts import Claim, Draft
from bot.answers.forms import Fault
from bot.answers.signals import admissions, consistency, facts, promises, tokens
from bot.answers.signals.doubts import UNSTEADY, Doubt
from bot.answers.signals.grounding import Sentence
from bot.answers.signals.scorer import Score, Signals
from bot.answers.verifier import Verification
from bot.answers.working import Redone, redo
from bot.calibration.linear import logit, shipped
from bot.core.text import numbers, words
from bot.knowledge.conflicts import quantities
from bot.runtime import Encoders
from bot.trust.signals import SIGNALS

QUOTATION = re.compile(r'(?<!\w)["“]([^"“”]{12,400})["”]')
FAILED, VETOED = 0.3, 0.1
"""What is left of the confidence after a failed test, and after a veto. It still ranks such drafts for the agent."""
SUREST = 0.98
LEAST_CHANCE = 0.6
"""The fit has seen no draft without a fault that the verifier rated so low, so it cannot vouch for one."""
TERMS_OF_A_DEAL = "$€£%"
TYPICAL_TOKEN, TYPICAL_AGREEMENT = 0.7, 0.75


def score(brief: Brief, draft: Draft, verdict: Verification, encoders: Encoders) -> Score:
    findings = verdict.findings
    theirs = " \n".join([*(said.text for said in brief.history if said.by_shopper), brief.part_of or brief.message])
    redone = redo([*draft.working, *findings.working], " \n".join([theirs, *(line.text for line in draft.cited)]))
    all_of_them = range(1, len(draft.claims) + 1) if Fault.UNSUPPORTED in findings.faults else ()
    failing = set(findings.unsupported_sentences or all_of_them)
    sentences = []
    for number, claim in enumerate(draft.claims, 1):
        invented = _invented(claim, [theirs, *redone.results]) or _echoed(claim, draft, redone)
        sentences.append(Sentence(claim.text, float(not invented and number not in failing), invented))

    signals: Signals = dict.fromkeys(SIGNALS) | {
        "cited": float(bool(draft.cited) and not draft.cites_missing),
        "support": min((sentence.support for sentence in sentences), default=0.0),
        "invented": float(sum(len(sentence.invented) for sentence in sentences)),
        "miscalculated": float(len(redone.mistakes)),
        "verified": verdict.passes,
        "verifier_chance": findings.chance / 100,
        **consistency.signals(draft.text, draft.samples, consistency.by_likeness(encoders)),
        **tokens.signals(draft.tokens),
        "stated": admissions.stated_confidence(draft),
        "inferred": admissions.inferred_share(draft),
    }
    grounded = bool(signals["cited"] and signals["support"]) and not redone.mistakes
    promise = draft.text if Fault.PROMISE in findings.faults else promises.unpublished(draft.text, draft.cited)
    confidence = shipped("verified").probability(features(signals)) * (1 if grounded and not promise else VETOED)
    doubt = _doubt(draft, verdict, signals)
    return Score(confidence, signals | {"estimate": confidence}, sentences, grounded, promise, doubt)


def _invented(claim: Claim, also_given: list[str]) -> tuple[str, ...]:
    """The sentence's numbers, dates, links and quotations that are neither in its lines, nor given, nor worked out."""
    sources = [*(f"{line.title}\n{line.text}" for line in claim.cited), *also_given]
    measured = {str(amount) for amounts in quantities(claim.text).values() for amount in amounts}

    def is_only_a_count(fact: str) -> bool:  # "It comes in three colours."
        return fact.isdigit() and fact not in measured and not re.search(rf"(?<!\d){fact}(?!\d)", claim.text)

    found = [fact for fact in facts.invented(claim.text, sources) if not is_only_a_count(fact)]
    # A link or a quotation that only the shopper gave must not come back as the shop's.
    links = facts.invented(" ".join(facts.LINK.findall(claim.text)), sources[: len(claim.cited)])
    own_words = " ".join(words(" ".join(sources[: len(claim.cited)])))
    misquoted = [each for each in QUOTATION.findall(claim.text) if " ".join(words(each)) not in own_words]
    return tuple(dict.fromkeys([*found, *links, *misquoted]))


def _echoed(claim: Claim, draft: Draft, redone: Redone) -> tuple[str, ...]:
    """A shopper's own price or percentage may be held against one of the shop's, but never stand in its place."""
    known = numbers(" \n".join([*(line.text for line in draft.cited), *redone.results]))
    said = quantities(draft.text)
    alone = [unit for unit in TERMS_OF_A_DEAL if not said[unit] & known]
    return tuple(str(amount) for unit in alone for amount in sorted(quantities(claim.text)[unit]))


def features(signals: Signals) -> dict[str, float]:
    """A signal that is missing, or no worse than usual, changes nothing."""
    passes, chance = signals["verified"] or 0.0, signals["verifier_chance"] or 0.0
    stated, token, agreement = signals["stated"], signals["token_fact"], signals["agreement"]
    return {
        "verifier": logit(min(chance, passes, SUREST) if passes else chance * FAILED),
        "stated": 0.0 if stated is None else stated - 1,
        "token_fact": 0.0 if token is None else min(token - TYPICAL_TOKEN, 0),
        "agreement": 0.0 if agreement is None else agreement - TYPICAL_AGREEMENT,
    }


def _doubt(draft: Draft, verdict: Verification, signals: Signals) -> Doubt:
    inferred = tuple(claim.text for claim in draft.claims if claim.inferred)
    unsteady = (agreement := signals["agreement"]) is not None and agreement < UNSTEADY
    admitted = bool(inferred) or signals["stated"] == 0 or admissions.wavers(draft)
    return Doubt(
        inferred=inferred,
        unsteady=unsteady,
        stated_reason=" ".join(verdict.findings.problem.split())[:300] or draft.stated_reason,
        forbids_answer=unsteady or admitted or not verdict.passes or verdict.findings.chance < 100 * LEAST_CHANCE,
    )
