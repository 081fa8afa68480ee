import csv
import json
import sqlite3
from contextlib import closing

import pytest

from tests.standins.hosted import UNKNOWN

QUESTIONS = [
    ("Where is it made?", "harbor-teapot", "Portugal"),
    ("Do you accept PayPal?", "", "PayPal"),
    ("How much is the 12-inch skillet?", "", "110"),
]


def sheet(path, rows, header=("Question", "Product", "Expected")):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture
def _demo(candor, demo_db, tmp_path):
    """A copy of the demo shop, whose budget no other test sees."""
    (tmp_path / "home").mkdir()
    with closing(sqlite3.connect(demo_db.engine.url.database)) as connection:
        connection.execute("VACUUM INTO ?", [str(tmp_path / "home/candor.db")])


pytestmark = pytest.mark.usefixtures("_demo")


def test_eval_counts_a_worked_example_and_fails_past_its_limit(candor, tmp_path, capsys):
    hostile = ("Where is the dutch oven made? <script>alert(1)</script>", "", "Atlantis")
    file = sheet(tmp_path / "q.csv", [*QUESTIONS, ("Where is the dutch oven made?", "", "Italy|Spain"), hostile])
    with pytest.raises(SystemExit, match="of plain answers were wrong; the limit is 5"):
        candor("eval", file, "--report", tmp_path / "r.html", "--max-wrong", 0.05, "--json")
    figures, report = json.loads(capsys.readouterr().out), (tmp_path / "r.html").read_text()
    assert figures["outcome"]["resolved"]["value"] == 3 / 5
    assert figures["outcome"]["wrong_answers"]["value"] == pytest.approx(1 - 3 / figures["decisions"]["answer"])
    assert "mean token probability is under 0.80" in report
    assert report.count("data:image/svg+xml") == 2
    assert "&lt;script&gt;alert" in report
    assert "<script" not in report


def test_eval_passes_within_its_limits_even_with_nothing_wrong_to_rank(candor, tmp_path):
    file = sheet(tmp_path / "q.csv", QUESTIONS)
    assert "Resolved: 100.0% of 3" in candor(
        "eval", file, "--report", tmp_path / "r.html", "--max-wrong", 0, "--min-resolved", 1
    )


def test_eval_shows_whether_reasoning_helps(candor, tmp_path, hosted, monkeypatch):
    for name, value in hosted.settings().items():
        monkeypatch.setenv(f"CANDOR_{name.upper()}", str(value))
    hosted.cites = "Portugal"
    hosted.reply = lambda call: "Made in Portugal." if "Reasoning:" in call.instructions else UNKNOWN
    file = sheet(tmp_path / "q.csv", QUESTIONS[:1])
    said = candor("eval", file, "--report", tmp_path / "r.html", "--compare-reasoning")
    assert "Right answers, change with reasoning: 100.0%" in said


@pytest.mark.parametrize("line", ['{"message": "hi"}', '{"message": "hi", "expect": "answer", "evidence": []}'])
def test_eval_refuses_a_question_that_does_not_say_what_is_right(candor, tmp_path, line):
    (tmp_path / "q.jsonl").write_text(line)
    with pytest.raises(SystemExit, match=r'line 1: it needs "evidence"'):
        candor("eval", tmp_path / "q.jsonl")


def test_eval_plays_whole_conversations_and_names_the_turn_that_went_wrong(candor, tmp_path, capsys):
    refund = [
        {"message": "Refund my kettle, order 1042, order1042@example.com"},
        {"file": True},
        {"message": "It leaks"},
    ]
    filed = {"kind": "refund", "order": "1042", "items": {"kettle": 1}}
    scripts = [
        {"id": "right", "turns": [*refund, {"message": "yes", "decision": "escalate"}], "filed": filed},
        {"id": "unconfirmed", "turns": refund, "filed": filed},
        {"turns": [{"message": "Is the wok in stock?"}, {"message": "How much?", "never": ["64"]}]},
    ]
    (file := tmp_path / "chats.jsonl").write_text("\n".join(map(json.dumps, scripts)))
    with pytest.raises(SystemExit, match=r"33\.3% of the conversations passed"):
        candor("eval", file)
    printed = capsys.readouterr().out
    assert ("unconfirmed: it filed nothing" in printed, "Conversation 3: turn 2" in printed) == (True, True)
    assert json.loads(candor("eval", file, "--min-passed", 0.3, "--json"))["conversations"] == 3

    file.write_text(json.dumps({"turns": [{"message": "hi", "evidense": ["Hello"]}]}))
    with pytest.raises(SystemExit, match=r"line 1: turns\.0\.evidense"):
        candor("eval", file)
