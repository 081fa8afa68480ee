"""Replies that a capable model wrote for the demo shop, seeing each request alone. Its audition is among them.

A reply cites lines by their text, so that it outlives a change to the prompt or to the order of the evidence.
"""

import json
from copy import deepcopy
from pathlib import Path

ROWS = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()]
READINGS = {(row["message"], row["round"]): row["reply"] for row in ROWS if "message" in row}
VERDICTS = {(row["question"], row["draft"]): row["reply"] for row in ROWS if "question" in row}


def play(hosted):
    hosted.reply, hosted.findings = _reading, _verdict


def _reading(call):
    numbers = {text: number for number, text in reversed(call.lines.items())}
    reading = deepcopy(READINGS[call.asked["message"], len(call.turns)])
    for command in reading.get("commands", []):
        if "choices" in command:
            command["choices"] = [numbers[text] for text in command["choices"]]
        for sentence in command.get("sentences", []):
            sentence["lines"] = [numbers[text] for text in sentence["lines"]]
    return reading


def _verdict(call):
    return VERDICTS[call.asked["question"], " ".join(sentence["text"] for sentence in call.asked["reply"])]
