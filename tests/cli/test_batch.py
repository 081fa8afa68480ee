import json

import pytest


@pytest.fixture
def _demo(candor, demo_db, demo_home, monkeypatch):
    monkeypatch.setenv("CANDOR_HOME", str(demo_home))


@pytest.mark.usefixtures("_demo")
def test_ask_gives_the_contracts_fields_and_stores_nothing(candor, batch):
    before = candor("stats", "--json")
    history = [{"role": "shopper", "text": "Tell me about the wok"}, {"role": "bot", "text": "It is hand-hammered."}]
    on_page, follow_up, refund = batch(
        "ask",
        [
            {"id": "a", "message": "Where is it made?", "product": "harbor-teapot"},
            {"id": 2, "message": "How much is it?", "history": history},
            {"id": "c", "message": "I want my money back"},
        ],
    )
    fields = {"id", "decision", "text", "intent", "risk", "confidence", "sources", "signals", "reasons"}
    assert fields <= set(on_page)
    assert on_page["sources"] == [
        {"title": "Harbor Teapot", "url": "/products/harbor-teapot", "quote": "Made in Portugal"}
    ]
    assert (follow_up["id"], "$64" in follow_up["text"]) == (2, True)
    assert [refund[name] for name in ("decision", "risk", "confidence", "sources")] == ["escalate", "high", 0, []]
    assert candor("stats", "--json") == before


def test_an_empty_data_folder_sets_itself_up_and_hands_questions_off(candor):
    assert json.loads(candor("ask", "Do you ship to Peru?"))["decision"] == "escalate"


def test_classify_gives_intent_risk_and_confidence(batch):
    (result,) = batch("classify", [{"id": 1, "message": "please cancel my order"}])
    assert (result["intent"], result["risk"]) == ("cancel", "high")
    assert 0 < result["confidence"] <= 1


def test_classify_with_other_examples_names_one_of_their_labels(batch, tmp_path):
    examples = tmp_path / "examples.csv"
    examples.write_text("sentence,label\nwhen do you open,HOURS\nclosing time,HOURS\nwhere to park,PARKING\n")
    (result,) = batch("classify", [{"message": "is there a car park?"}], "--examples", examples)
    assert result["intent"] == "PARKING"


def test_check_scores_each_sentence(batch):
    case = {"sources": ["Returns are free for 30 days."], "question": "How long are returns free?"}
    logprobs = [{"token": "Returns", "logprob": -0.01, "top_logprobs": []}]
    true, false = batch(
        "check",
        [
            case | {"text": "Returns are free for 30 days.", "logprobs": logprobs, "samples": ["Free for 30 days."]},
            case | {"text": "Returns are free. You have 90 days."},
        ],
    )
    assert (true["decision"], false["decision"]) == ("answer", "escalate")
    assert [sentence["supported"] for sentence in false["sentences"]] == [True, False]
    assert false["signals"]["token_mean"] is None


@pytest.mark.parametrize(("line", "cause"), [("{", "JSON"), ('{"message": ""}', "empty"), ("{}", "message")])
def test_a_bad_line_is_refused_by_number_before_any_work(candor, capsys, tmp_path, line, cause):
    file = tmp_path / "cases.jsonl"
    file.write_text(f'{{"message": "hi"}}\n{line}\n')
    with pytest.raises(SystemExit, match=f"line 2: .*{cause}"):
        candor("ask", "--batch", file)
    assert capsys.readouterr().out == ""
