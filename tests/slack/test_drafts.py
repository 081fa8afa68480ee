import pytest
from sqlalchemy import select

from models.lessons import SavedAnswer
from models.trust import ScoredDraft
from tests.standins.loopback import eventually

PLAUSIBLE = pytest.mark.parametrize("held", ["Can I pay in instalments?"], indirect=True)


@pytest.fixture
def held(chat, slack, request):
    chat.say(getattr(request, "param", "Does the kettle have bluetooth?"))
    return slack.thread_for(chat)


@pytest.fixture
def draft(demo_db, chat, held):
    def latest():
        with demo_db.read() as session:
            return session.scalars(select(ScoredDraft).filter_by(conversation=chat.id)).one()

    return latest


def test_a_draft_that_is_rated_near_zero_can_only_be_edited_or_marked(chat, held, manager):
    assert {"send_draft", "edit_draft", "wrong_draft"} & set(held.buttons()) == {"edit_draft", "wrong_draft"}
    page = manager.get(f"/conversations/{chat.id}").text
    assert ("Send draft" in page, "Edit and send" in page) == (False, True)


@PLAUSIBLE
def test_send_draft_takes_the_conversation_and_sends_once(chat, held, draft):
    button = held.buttons()["send_draft"]
    for _ in range(2):
        held.press("send_draft", "U1", button)
    assert (chat.texts("agent"), draft().verdict()) == ([draft().text], True)
    eventually(lambda: "Draft, sent" in held.text() and "send_draft" not in held.buttons())
    assert eventually(held.lines) == [f"Agent One: {draft().text}"]


@PLAUSIBLE
def test_a_colleague_cannot_send_the_draft(chat, held, draft):
    held.press("take", user="U1")
    held.press("send_draft", user="U2")
    assert held.hint("U2", "Agent One has taken")
    assert (chat.texts("agent"), draft().verdict()) == ([], None)


@pytest.mark.parametrize("reworded", [False, True])
def test_an_edit_counts_against_the_draft_unless_it_only_rewords(chat, slack, held, draft, reworded):
    held.press("edit_draft", user="U1")
    slack.submit("U1", reply="It has no Bluetooth.", reworded=reworded)
    assert (chat.texts("agent"), draft().verdict()) == (["It has no Bluetooth."], reworded)


def test_a_form_that_comes_too_late_says_so_and_stays_open(chat, slack, held):
    held.press("edit_draft", user="U1")
    held.press("take", user="U2")
    assert slack.submit("U1", reply="No.").json()["errors"] == {"reply": "Agent Two has taken this conversation."}
    assert chat.texts("agent") == []


def test_draft_was_wrong_is_a_label_and_leaves_the_shopper_waiting(chat, held, draft):
    held.press("wrong_draft", user="U1")
    assert (chat.read()["state"], draft().verdict()) == ("waiting", False)


def test_save_as_answer_proposes_the_reply_that_answers(demo_db, chat, slack, held):
    held.press("take", user="U1")
    held.press("save_answer", user="U1")
    assert held.hint("U1", "no reply to save")
    for text in ("Hi there!", "The kettle has no Bluetooth and needs no app.", "Anything else?"):
        held.reply(text, user="U1")
    held.press("save_answer", user="U1")
    slack.submit("U1", question="Has the kettle got Bluetooth?")
    with demo_db.read() as session:
        saved = session.scalars(select(SavedAnswer).where(SavedAnswer.origin.startswith(chat.id))).one()
    assert (saved.question, saved.status) == ("Has the kettle got Bluetooth?", "proposed")
    assert saved.text == "The kettle has no Bluetooth and needs no app."
