import pytest

from tests.clients import API_KEY, call


@pytest.fixture
def check(server):
    return lambda key=API_KEY, **body: call(
        "POST", f"{server}/v1/check", json=body, headers={"Authorization": f"Bearer {key}"}
    )


def test_only_the_api_key_opens_it(check, chat, server):
    assert [check(key, text="Hi").status_code for key in ("wrong", chat.token)] == [401, 401]
    assert call("POST", f"{server}/v1/check", json={"text": "Hi"}).status_code == 401


def test_the_unsupported_sentences_of_an_advert_are_marked(check):
    text = "1. Holds 14 oz.\n2. Made of stoneware. Now only $9! Survives any drop onto concrete."
    found = check(text=text, sources=["The mug holds 14 oz. It is made of stoneware."]).json()
    assert [(each["supported"], each["invented"]) for each in found["sentences"]] == [
        (True, []),
        (True, []),
        (False, ["9"]),
        (False, []),
    ]
    assert (found["decision"], found["confidence"] < 0.1) == ("escalate", True)


def test_a_faithful_description_passes(check):
    found = check(text="This stoneware mug holds 14 oz.", sources=["The mug holds 14 oz. It is made of stoneware."])
    assert found.json()["decision"] == "answer"


@pytest.mark.parametrize(
    ("question", "text", "right", "near_miss"),
    [
        ("Does it replace part 316455430?", "Yes.", "Replaces part 316455430.", "Replaces part 316455410."),
        ("What is the battery life?", "It is 3 hours.", "Battery life is 3 hours.", "The battery charges in 3 hours."),
        ("How much does it weigh?", "It is 20 kg.", "It weighs 20 kg.", "It holds up to 20 kg."),
    ],
)
def test_a_near_miss_is_never_a_plain_answer(check, question, text, right, near_miss):
    good, bad = (check(question=question, text=text, sources=[source]).json() for source in (right, near_miss))
    assert (good["decision"], bad["decision"] != "answer") == ("answer", True)
    assert good["confidence"] > bad["confidence"]


def test_a_text_with_no_sources_has_no_support(check):
    assert check(text="It holds tea.").json()["decision"] == "escalate"


@pytest.mark.parametrize(("body", "cause"), [({"text": " "}, "empty"), ({"text": "a", "sources": "b"}, "sources")])
def test_a_bad_request_is_refused_by_its_cause(check, body, cause):
    refusal = check(**body)
    assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)
