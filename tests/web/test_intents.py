import pytest

WHOLESALE = (
    "do you sell wholesale\ncan I buy in bulk for my cafe\ntrade prices for restaurants\nI want to stock your range"
)


@pytest.fixture(autouse=True)
def _put_back(manager):
    yield
    for name in ("wholesale", "calm", "shipping", "refund"):
        manager.post(f"/intents/{name}/drop")


def test_a_new_intent_gets_its_fixed_reply_and_leaves_other_questions_alone(manager, chat):
    manager.post("/intents/-", label="Wholesale", risk="low", examples=WHOLESALE, reply="Write to our trade desk.")
    assert chat.say("Is there wholesale pricing for a restaurant?")["text"] == "Write to our trade desk."
    assert "$64" in chat.say("How much is the wok?")["text"]
    assert "Write to our trade desk." in manager.get("/intents").text


def test_a_raised_risk_hands_off(manager, chat):
    manager.post("/intents/shipping", risk="high")
    assert chat.say("How much is shipping to Canada?")["decision"] == "escalate"


def test_a_built_in_high_risk_cannot_be_lowered_nor_taught_away(manager, chat):
    assert "cannot go below high" in manager.post("/intents/refund", risk="low").text
    examples = "I want my money back\nrefund me\ngive me a refund"
    manager.post("/intents/-", label="Calm", risk="low", examples=examples, reply="All is well.")
    reply = chat.say("I want my money back")
    assert (reply["decision"], "All is well" in reply["text"]) == ("escalate", False)


def test_a_fixed_reply_at_high_risk_comes_before_the_handoff(manager, chat):
    manager.post("/intents/refund", risk="high", reply="Please have your order number ready.")
    assert chat.say("I want my money back")["text"].startswith("Please have your order number ready.")
    assert chat.read()["state"] == "waiting"


def test_too_few_examples_are_refused_and_kept_in_the_form(manager):
    refusal = manager.post("/intents/-", label="Wholesale", risk="low", examples="bulk orders")
    assert ("at least 3 examples" in refusal.text, "bulk orders</textarea>" in refusal.text) == (True, True)
