"""Put 80 real shops' questions to the model in CANDOR_MODEL, as one that is not trusted.

python -m benchmarks.weak DATA ROWS.jsonl   asks them, unless ROWS.jsonl exists, and prints the figures

A row's texts are marked `right` if they have the labelled words. Correct those marks against `gold`, and run it again.
"""

import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sklearn.metrics import roc_auc_score

from bot.answers.paraphrasing import paraphrase
from bot.core.settings import load_settings
from bot.llm.recording import recording
from bot.trust.rule import LEAST_TOKEN_MEAN
from bot.trust.signals import SIGNALS
from bot.turn import pipeline
from bot.turn.shop import Shop
from models.conversations import Decision
from training import suites
from training.suites import Case

QUESTIONS = 80


def asked(data: Path, scratch: Path) -> Iterator[dict]:
    settings = load_settings().model_copy(update={"model_trust": "strict", "audit_share": 0})
    cases = [case for case in suites.real(data, scratch) if not case.needs_a_person]
    weak = {shop: Shop(shop.db, settings) for shop in {case.shop for case in cases}}
    for case in random.Random(0).sample(cases, QUESTIONS):
        with recording({}) as recorded:
            draft = drafted(case, weak[case.shop])
        with recording(recorded.replies):
            sent = {"local": answered(case, case.shop), "weak": answered(case, weak[case.shop])}
        about = {"question": case.question.text, "gold": case.labels["gold"], "answerable": case.answerable}
        yield about | sent | {"draft": draft}


def drafted(case: Case, shop: Shop) -> dict | None:
    """With its samples, and in the form that `candor check` takes."""
    if not (found := paraphrase(case.question, shop.knowledge, shop.model, shop.allowance(), audit_share=0)):
        return None
    found = found if found.draft.samples else found.sample()
    draft = found.draft
    return {
        "text": draft.text,
        "right": case.is_right(draft.text, draft.cited),
        "sources": [f"{line.title}: {line.text}" for line in shop.knowledge.search(case.question)],
        "logprobs": [{"token": token.text, "logprob": token.logprob} for token in draft.tokens],
        "samples": draft.samples,
        "signals": found.score.signals,
    }


def answered(case: Case, shop: Shop) -> dict | None:
    reply = pipeline.respond(case.inquiry, shop)
    is_sent = reply.decision is Decision.ANSWER
    return {"text": reply.text, "right": case.is_right(reply.text, reply.attempt.sources)} if is_sent else None


def report(rows: list[dict]) -> None:
    drafts = [row["draft"] for row in rows if row["draft"]]
    ways = {
        "The model alone": drafts,
        "The token rule": [each for each in drafts if (each["signals"]["token_mean"] or 0) >= LEAST_TOKEN_MEAN],
        "Candor with no model": [row["local"] for row in rows if row["local"]],
        "Candor with it": [row["weak"] for row in rows if row["weak"]],
    }
    for name, sent in ways.items():
        right, answerable = sum(each["right"] for each in sent), sum(row["answerable"] for row in rows)
        print(f"{name}: resolved {right} of {answerable}, wrong {len(sent) - right} of {len(sent)}")
    for name in ("estimate", *SIGNALS):
        given = [each for each in drafts if each["signals"].get(name) is not None]
        values = [each["signals"][name] * (SIGNALS[name].sign if name in SIGNALS else 1) for each in given]
        if len(set(values)) > 1 and len({each["right"] for each in given}) > 1:
            print(f"  {name}: AUROC {roc_auc_score([each['right'] for each in given], values):.2f} on {len(given)}")


if __name__ == "__main__":
    if not (file := Path(sys.argv[2])).exists():
        with tempfile.TemporaryDirectory() as folder, file.open("w", encoding="utf-8") as rows:
            for row in asked(Path(sys.argv[1]), Path(folder)):
                print(json.dumps(row), file=rows, flush=True)
    report(suites.lines_of(file))
