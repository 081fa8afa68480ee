"""A question that was answered before costs no call, and asking for a person waits for nothing."""

import threading

import pytest
from sqlalchemy import update

from bot.core.profile import change_profile
from bot.core.settings import Settings
from bot.knowledge import search
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.knowledge.questions import Said
from bot.mail import intake, reading
from bot.runtime import SHIPPED
from bot.turn import runner
from bot.turn.fallback import Responder
from bot.turn.inquiry import Inquiry
from bot.turn.shop import Shop
from models.knowledge import Stock, Variant
from models.recalls import Cause, Hold, Recall
from tests.clients import Chat, serving
from tests.standins.loopback import eventually
from tests.standins.mail import mail

PAGE = b"# Shipping\n\nGift wrapping costs $6. Standard delivery takes 4 days."
PRODUCTS = b"Name,Price,Stock,Description\nOak Tray,20,5,Oiled by hand."
QUESTION, ANSWER = "How much is gift wrapping for the Oak Tray?", "Gift wrapping costs $6."


@pytest.fixture
def settings(db, tmp_path, hosted):
    import_documents(db, [read("shipping.md", PAGE), read("products.csv", PRODUCTS)])
    hosted.reply, hosted.cites = ANSWER, "wrapping"
    return Settings(home=tmp_path, **hosted.settings())


@pytest.fixture
def asker(db, settings, hosted):
    """Makes a function that asks, and returns the decision and whether the model was called."""

    def make(**changed):
        responder = Responder(Shop(db, settings.model_copy(update=changed)))

        def ask(message=QUESTION, **fields):
            hosted.requests.clear()
            return responder.respond(Inquiry(message, **fields)).reply.decision, bool(hosted.requests)

        return ask

    return make


def test_a_verified_first_question_is_answered_again_with_no_call_even_for_an_audit(asker):
    ask = asker(audit_share=1)
    assert [ask(), ask(), ask(page="oak-tray")] == [("answer", True), ("answer", False), ("answer", True)]


def sell_out(db):
    with db.write() as session:
        session.execute(update(Variant).values(stock=Stock.SOLD_OUT))


def change_a_page(db):
    import_documents(db, [read("shipping.md", PAGE.replace(b"4 days", b"5 days"))])


def change_a_setting(db):
    with db.write() as session:
        change_profile(session, None, return_days=14)


def recall_another_answer(db):
    with db.write() as session:
        session.add(Recall(key="k", lines=[{"title": "Other", "quote": "Q"}], cause=Cause.RETIRED, hold=Hold.NONE))


@pytest.mark.parametrize("change", [sell_out, change_a_page, change_a_setting, recall_another_answer])
def test_the_model_is_asked_again_after_a_change(asker, db, change):
    ask = asker()
    ask()
    change(db)
    assert [ask(), ask()] == [("answer", True), ("answer", False)]


def test_a_recalled_answer_is_not_repeated(asker, db):
    ask = asker()
    ask()
    with db.write() as session:
        session.add(
            Recall(key="k", lines=[{"title": "Shipping", "quote": ANSWER}], cause=Cause.MARKED_WRONG, hold=Hold.ALL)
        )
    assert [ask(), ask()] == [("escalate", True)] * 2


def test_shadow_mode_holds_back_a_repeated_answer_too(asker):
    ask = asker()
    ask()
    assert ask(is_shadowed=True) == ("escalate", False)


@pytest.mark.parametrize(
    "asked",
    [
        {"message": f"I'm ann@example.com. {QUESTION}"},
        {"message": f"My name is Ann. {QUESTION}"},
        {"message": "How much is gift wrapping for order #1042?"},
        {"history": (Said(True, "Hello", None), Said(False, "Hello!", None))},
    ],
)
def test_nothing_personal_and_no_later_question_is_repeated(asker, asked):
    ask = asker()
    assert [ask(**asked)[1], ask(**asked)[1]] == [True, True]


def test_a_draft_that_failed_its_check_is_not_kept_and_the_cache_can_be_turned_off(asker, hosted):
    ask, hosted.findings = asker(), {"faults": ["unsupported"]}
    assert ask() == ("escalate", True)
    hosted.findings = {}
    assert ask() == ("answer", True)
    ask = asker(answer_cache_hours=0)
    assert [ask(), ask()] == [("answer", True)] * 2


def test_a_person_is_asked_while_every_thread_waits_for_the_model(db, settings, hosted, monkeypatch):
    monkeypatch.setattr(runner, "HOSTED_THREADS", 2)
    hosted.gate.clear()
    with serving(db, settings.model_copy(update={"most_queued_turns": 4})) as url:
        drafting, *others, typing, pressing = (Chat(url) for _ in range(6))
        for chat in (drafting, *others[:2]):
            chat.post(QUESTION)
        eventually(lambda: len(hosted.requests) == 2)
        assert typing.say("I want to talk to a person.")["decision"] == "escalate"
        assert [others[2].post(QUESTION).status_code, pressing.post(QUESTION).status_code] == [202, 503]
        for chat in (pressing, drafting):
            assert chat.say("Hable con alguien", wants_person=True)["decision"] == "escalate"
        assert len(hosted.requests) == 2
        hosted.gate.set()
        assert [chat.reply_after(1)["text"] for chat in others] == [ANSWER] * 3
        assert len(drafting.texts("bot")) == 1


def test_a_flood_of_mail_leaves_threads_for_chat(db, settings, hosted, monkeypatch):
    monkeypatch.setattr(runner, "HOSTED_THREADS", 4)
    hosted.gate.clear()
    with serving(db, settings) as url:
        for number in range(8):
            intake.receive(db, settings, reading.read(mail(QUESTION, f"ann{number}@example.com").as_bytes()))
        eventually(lambda: hosted.requests)
        Chat(url).post(f"{QUESTION} This is the chat.")
        eventually(lambda: "This is the chat" in str(hosted.requests))
        assert len(hosted.requests) == 2
        hosted.gate.set()


def test_a_slow_rebuild_of_the_index_holds_up_no_question(db, monkeypatch):
    import_documents(db, [read("shipping.md", PAGE)])
    knowledge, may_finish, build = search.Knowledge(db, SHIPPED), threading.Event(), search.imported
    before = knowledge.index()
    monkeypatch.setattr(search, "LONGEST_WAIT", 0)
    monkeypatch.setattr(search, "imported", lambda *given: may_finish.wait(20) and build(*given))
    change_a_page(db)
    assert [knowledge.index(), knowledge.index()] == [before, before]
    may_finish.set()
    eventually(lambda: any("5 days" in source.quote for source in knowledge.index().sources))
