"""The cost of /v1/check at its limits, against a tenth of them, on real passages and answers.

python -m benchmarks.checking DATA
"""

import json
import sys
import time
from pathlib import Path

from bot import runtime
from bot.turn.check_request import LONGEST_SOURCES, LONGEST_TEXT, Check
from bot.turn.text_check import check_text


def within(texts: list[str], characters: int) -> list[str]:
    kept = []
    for text in dict.fromkeys(texts):
        if (characters := characters - len(text) - 1) >= 0:
            kept.append(text)
        else:
            break
    return kept


def seconds(cases: list[dict], share: float) -> float:
    text = "\n".join(within([case["text"] for case in cases], int(LONGEST_TEXT * share)))
    passages = [source for case in cases for source in case["sources"]]
    passages += [case["text"] for case in reversed(cases)]  # The passages alone do not reach the limit.
    sources = within(passages, int(LONGEST_SOURCES * share))
    assert sum(map(len, sources)) > 0.9 * LONGEST_SOURCES * share
    runtime.embedder()._remembered = {}
    start = time.perf_counter()
    check_text(Check(text=text, sources=sources))
    return time.perf_counter() - start


def main(data: Path) -> None:
    cases = [json.loads(line) for line in (data / "grounding/cases.jsonl").read_text().splitlines()]
    seconds(cases, 0.1)  # It loads the models.
    tenths = [seconds(cases[start:], 0.1) for start in range(0, 50, 5)]
    tenth, whole = sum(tenths) / len(tenths), seconds(cases, 1)
    print(f"A tenth: {tenth:.2f} s. At the limits: {whole:.2f} s, {whole / tenth:.1f} times as long.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
