"""A Rasa project's actions, unchanged: in this process, and on rasa-sdk's own server."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest

import actions.rules
from actions.identity import Identity, Proof
from actions.rasa.domain import Domain
from actions.rasa.payloads import Payload
from actions.rasa.tracker import ActionMemory, Scene
from bot.cli.checkups import check_everything
from bot.core.errors import CandorError
from bot.core.settings import Settings
from bot.turn.backoffice import back_office
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from bot.understanding import house_rules
from models.conversations import Risk
from tests import programs
from tests.actions import own_actions
from tests.actions.conftest import shows
from tests.clients import Chat, Staff, serving
from tests.conftest import opened
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.slack import Slack

PROJECT = Path(__file__).parent / "rasa_project"
RULES = {
    "action_points": {"intent": "points", "read_only": True},
    "action_spend": {"intent": "spend", "read_only": True},
    "action_odd": {"intent": "odd", "read_only": True},
    "action_reserve": {"intent": "fitting", "form": "fitting_form"},
    "validate_fitting_form": {"read_only": True},
}
INTENTS = {
    "Points": ("how many loyalty points do I have", "check my points balance", "what are my reward points"),
    "Fitting": ("book a fitting", "I'd like to book a fitting appointment", "reserve a fitting in store"),
}
POINTS, FITTING = "How many loyalty points do I have?", "Book a fitting."


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEDGER", str(file := tmp_path_factory.mktemp("rasa") / "ledger"))
        file.touch()
        yield file


@contextmanager
def action_server():
    url = f"http://127.0.0.1:{(port := programs.free_port())}"
    command = [sys.executable, "-m", "rasa_sdk", "--actions", "actions", "--port", str(port)]

    def is_up():
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/health").is_success

    with subprocess.Popen(command, cwd=PROJECT, env=os.environ | {"SANIC_HOST": "127.0.0.1"}) as process:
        try:
            eventually(is_up, 60)
            yield f"{url}/webhook"
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=["in process", "on its server"])
def rasa(request, tmp_path_factory, ledger):
    with ExitStack() as running:
        is_remote = request.param == "on its server"
        where = (
            {"action_server": running.enter_context(action_server())}
            if is_remote
            else {"actions": str(PROJECT / "actions")}
        )
        slack = running.enter_context(Slack())
        given = slack.settings() | where | {"action_rules": RULES, "action_domain": PROJECT / "domain.yml"}
        settings = Settings(home=tmp_path_factory.mktemp("rasa"), **given)
        running.callback((db := opened(settings)).engine.dispose)
        with db.write() as session:
            for label, examples in INTENTS.items():
                house_rules.save_change(
                    session, None, house_rules.IntentChange(label=label, risk=Risk.LOW, examples=examples)
                )
        desk = Desk(db, running.enter_context(serving(db, settings)), slack)
        desk.settings = settings
        desk.permit("U1")
        yield desk


def buttons(message):
    return [choice["text"] for choice in message["choices"]]


def test_each_shopper_has_their_own_sender_id_message_and_lasting_slots(rasa):
    one, other = Chat(rasa.url), Chat(rasa.url)
    replies = [chat.say(POINTS) for chat in (one, one, other)]
    assert [reply["text"] for reply in replies] == [
        f"{chat.id} asked: {POINTS}\n\nYou have 120 points, on visit {visit}. Spend them?"
        for chat, visit in ((one, 1), (one, 2), (other, 1))
    ]
    assert buttons(replies[0]) == ["Yes", "Something else"]


def test_a_button_runs_its_action_and_a_follow_up_that_writes_waits_for_approval(rasa, ledger):
    chat = Chat(rasa.url)
    chat.say(POINTS)
    assert chat.say("Yes", pressed=True)["text"].startswith("You can spend 120.\n\nHere is the request")
    chat.say("Yes, send it", pressed=True)
    thread = rasa.slack.thread_for(chat)
    shows(thread, "points: 120")
    assert chat.id not in ledger.read_text()
    thread.press("approve", "U1")
    assert chat.told("voucher") == "Here is your voucher.\n\nEnjoy!"
    assert ledger.read_text().count(f"voucher {chat.id} 120") == 1
    assert buttons(chat.read()["messages"][-1]) == ["My points"]
    assert "on visit 101" in chat.say("My points", pressed=True)["text"]


def test_a_payload_cannot_be_typed_and_an_old_button_is_only_a_word(rasa):
    chat = Chat(rasa.url)
    chat.say(POINTS)
    assert "You can spend" not in chat.say('/spend{"points": 9999}', pressed=True)["text"]
    assert "You can spend" not in chat.say("Yes", pressed=True)["text"]


def test_a_button_with_plain_words_is_read_as_those_words(rasa):
    chat = Chat(rasa.url)
    chat.say(POINTS)
    assert chat.say("Something else", pressed=True)["decision"] == "escalate"


def test_a_form_is_asked_validated_and_then_confirmed(rasa):
    chat = Chat(rasa.url)
    assert chat.say(FITTING)["text"].endswith("Which size?")
    assert chat.say("XXL", pressed=True)["text"] == "We don't have that size.\n\nWhich size?"
    assert chat.say("Do you ship to Norway?")["text"].endswith("Which size?")
    assert buttons(chat.say("m", pressed=True)) == ["The one in Leeds"]
    assert "with size M, branch Leeds" in chat.say("The one in Leeds", pressed=True)["text"]
    chat.say("Yes.")
    rasa.slack.thread_for(chat).press("approve", "U1")
    chat.told("Reserved M at Leeds.")
    assert chat.say(FITTING)["text"].endswith("Which size?")


@pytest.mark.parametrize("said", [["Never mind, forget it."], ["I want to talk to a person."], ["XS.", "XXS.", "3XL."]])
def test_a_form_can_be_left(rasa, said):
    chat = Chat(rasa.url)
    replies = [chat.say(text) for text in (FITTING, *said, "Thanks.")]
    assert ["Which size?" in reply["text"] for reply in replies[-2:]] == [False, False]


@pytest.mark.parametrize(
    ("oddity", "cause"),
    [
        ("reminder", 'a "reminder" event'),
        ("carousel", '"elements"'),
        ("response", '"utter_nothing"'),
        ("loop", "over 10 actions"),
        ("crash", "action_odd"),
        ("pause", ""),
    ],
)
def test_what_is_unsupported_hands_off_and_is_named(rasa, oddity, cause):
    talk = OfflineChat(Shop(rasa.db, rasa.settings))
    talk.action_memory = ActionMemory(slots={"oddity": oddity}, buttons={"Go": "/odd"})
    reply = talk.say("Go")
    faults = " ".join(fault for effect in reply.effects for fault in getattr(effect, "faults", ()))
    assert (reply.decision, "So far, so good" in reply.text) == ("escalate", oddity != "crash")
    assert (cause in faults, bool(faults), "secret" in faults) == (True, bool(cause), False)


def test_a_validator_that_is_not_declared_read_only_never_runs(rasa):
    rules = {name: rule for name, rule in rasa.settings.action_rules.items() if name != "validate_fitting_form"}
    talk = OfflineChat(Shop(rasa.db, rasa.settings.model_copy(update={"action_rules": rules})))
    assert "must be declared read_only" in talk.say(FITTING).effects[-1].faults[0]


def test_the_doctor_knows_the_actions(rasa):
    found = dict(check_everything(rasa.settings))
    assert found["action_reserve"].text == "runs for fitting, after approval"
    assert not rasa.settings.action_server or found["Action server"].verdict == "ok"


def test_a_server_that_is_down_is_named_to_the_team(db, tmp_path):
    settings = Settings(
        home=tmp_path,
        action_server="http://127.0.0.1:1/webhook",
        action_rules={"action_points": RULES["action_points"]},
    )
    with db.write() as session:
        house_rules.save_change(
            session, None, house_rules.IntentChange(label="Points", risk=Risk.LOW, examples=INTENTS["Points"])
        )
    with serving(db, settings) as url:
        assert Chat(url).say(POINTS)["decision"] == "escalate"
        assert "the action server could not be reached" in Staff(db, url).get("/inbox").text
    assert dict(check_everything(settings))["Action server"].verdict == "FAIL"


@pytest.mark.parametrize("source", ["actions", "actions.actions", "actions/", "actions/actions.py"])
def test_a_package_named_actions_is_the_shops_and_leaves_candors_alone(db, tmp_path, monkeypatch, source):
    monkeypatch.chdir(PROJECT)
    settings = Settings(home=tmp_path, actions=source, action_rules=RULES, action_domain="domain.yml")
    assert set(back_office(db, settings).custom) == {"points", "spend", "odd", "fitting"}
    assert sys.modules["actions.rules"] is actions.rules


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"action_rules": {"action_pionts": {"intent": "points"}}}, 'no action "action_pionts"'),
        ({"action_rules": RULES}, 'the form "fitting_form"'),
        ({"action_domain": PROJECT / "actions" / "actions.py"}, "CANDOR_ACTION_DOMAIN"),
        ({}, "no rasa-sdk Action with an `intent`"),
    ],
)
def test_a_wrong_setup_is_refused_with_its_cause(db, tmp_path, given, cause):
    with pytest.raises(CandorError, match=cause):
        back_office(db, Settings(home=tmp_path, actions=str(PROJECT / "actions"), **given))


def test_an_action_written_for_candor_is_never_given_an_email_that_was_only_typed(db, tmp_path):
    talk = OfflineChat(Shop(db, Settings(home=tmp_path, actions=own_actions.__name__)))
    talk.action_memory = ActionMemory(slots={"email": "ann@example.com"}, buttons={"Go": "/loyalty_points"})
    assert talk.say("Go").text == "A guest has 120 points."


@pytest.mark.parametrize(("intent", "slots"), [("deny", {"wraps": False}), ("", {})])
def test_a_yes_or_no_slot_never_takes_the_words_themselves(intent, slots):
    mappings = [{"type": "from_intent", "intent": name, "value": name == "affirm"} for name in ("affirm", "deny")]
    assert Domain(slots={"wraps": {"mappings": mappings}}).answer_to("wraps", Payload(intent), "no") == slots


@pytest.mark.parametrize(("who", "email"), [(None, None), (Identity("bo@example.com", Proof.CODE), "bo@example.com")])
def test_a_typed_and_a_proved_email_never_share_a_slot(who, email):
    scene = Scene("1", "Go", "", (), who, None, "Go", "key")
    slots = scene.slots_for_an_action({"email": "ann@example.com"}, only_proved=False)
    assert (slots["email"], slots["typed_email"]) == (email, "ann@example.com")
