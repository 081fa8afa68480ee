"""Whether a draft's sources answer the question that was asked. A true quotation beside the point is wrong."""

import math

from bot.answers.drafts import Draft
from bot.answers.signals.consistency import verdict
from bot.calibration.linear import sigmoid
from bot.knowledge import matching
from bot.knowledge.questions import Query, core
from bot.knowledge.search.reading import read
from bot.knowledge.sources import SourceKind
from bot.runtime import Encoders
from bot.runtime.asking import FIELDS, SHOPPING, Asks, Mark

MOST_READ = 3


def circumstances(draft: Draft, question: Query) -> dict[str, float]:
    """What says nothing for or against a quotation, but changes what its signals are worth."""
    source = next(iter(draft.cited), None)
    on_subject = source.on_subject if source else 0.0
    return {
        "by_rule": float(bool(source and source.by_rule)),
        **{
            f"from_{kind}": float(bool(source and source.kind is kind))
            for kind in (SourceKind.PRODUCT, SourceKind.FIELD, SourceKind.ANSWER)
        },
        "on_subject": on_subject,
        "off_subject": question.asking.has_a_subject - on_subject,
        "product_doubt": _product_doubt(question),
        "for_a_place": float(bool(question.places)),
        "asks_a_field": question.asking.chance(*FIELDS),
        "asks_to_shop": question.asking.chance(*SHOPPING),
        "asks_to_compare": question.asking.chance(Asks.COMPARE, Asks.CHEAPER, Asks.DEARER, Asks.PRICES),
        "question_length": math.log1p(len(question.text.split())),
    }


def _product_doubt(question: Query) -> float:
    is_not_found = not question.products and bool(question.asking.marked(Mark.PRODUCT))
    return 1 - question.described if question.described else float(question.guessed or is_not_found)


def signals(draft: Draft, question: Query, encoders: Encoders) -> dict[str, float | None]:
    sources = draft.cited[:MOST_READ]
    if not sources:
        return {"answers": 0.0, "reading": 0.0, "covered": 0.0, "near_miss": 0.0, "verdict": None}
    best, reading = max(zip(sources, read(question, sources, encoders), strict=True), key=lambda pair: pair[1].answers)
    asked, said = core(question.as_put_to(best)), verdict(draft.text)
    missed = (
        0.0 if best.kind is SourceKind.FIELD else matching.worst_word(encoders.embedder(), asked, best.text, best.title)
    )
    return {
        "answers": sigmoid(reading.answers),
        "reading": sigmoid(reading.evidence["judge"]),
        "covered": 1 - missed,
        "near_miss": float(all(matching.is_near_miss(asked, source.text) for source in sources)),
        "verdict": None if said is None else sigmoid(reading.says_yes if said else -reading.says_yes),
    }
