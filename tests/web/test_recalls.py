"""A wrong answer is taken back, and those who got it are told."""

import re

import pytest
from sqlalchemy import select

from bot.desk import retractions
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents, remove_document
from bot.locales import desk
from bot.teaching import recalls
from models.conversations import Turn
from models.recalls import Recall
from models.trust import Verdict
from tests.clients import Staff
from tests.standins.loopback import eventually
from tests.standins.mail import words_of
from tests.web.conftest import PRODUCTS, SHIPPING, WRAPPING

REWORDED = "What do you charge for gift wrapping?"
CORRECTION = "Sorry, gift wrapping is $8."


def mark(shop, chat, verdict="wrong"):
    draft = re.search(r'/admin(\S+/drafts/\d+)/wrong"', shop.page(f"/conversations/{chat.id}"))[1]
    shop.manager.post(f"{draft}/{verdict}")


def listed(shop, recall="/recalls/1"):
    return set(re.findall(r'name="chosen" value="(\w+)"', shop.page(recall)))


def wrapping_line(shop):
    page = shop.page("/knowledge/entry", document="shipping.md", title="Shipping")
    return "/knowledge/lines/" + re.findall(r'id="line-(\d+)"', page)[1]


def test_all_who_were_told_are_listed_and_each_chosen_one_is_corrected_once(small_on_any_db):
    shop = small_on_any_db
    first, second, unchosen, erased, blocked = (shop.ask(text) for text in (WRAPPING, REWORDED, *[WRAPPING] * 3))
    other = shop.ask("How long does delivery take?")
    second.tell("email", email="ann@example.com").raise_for_status()
    shop.manager.post(f"/privacy/{erased.id}/erase")
    blocked.say("Can I talk to a person?")
    shop.manager.post(f"/conversations/{blocked.id}/block")

    mark(shop, first)
    assert listed(shop) == {first.id, second.id, unchosen.id}
    chosen = [each.id for each in (first, second, erased, blocked, other)]
    assert [shop.follow("/recalls/1/send", chosen=chosen, text=CORRECTION) for _ in range(2)] == [
        "/recalls/1?sent=2",
        "/recalls/1?sent=0",
    ]
    assert [chat.texts("agent") for chat in (first, second, unchosen, other)] == [[CORRECTION], [CORRECTION], [], []]
    (letter,) = eventually(lambda: shop.letters)
    assert (letter.recipients, CORRECTION in words_of(letter)) == (["ann@example.com"], True)


def test_one_address_gets_one_mail_for_two_chats(small):
    chats = [small.ask(WRAPPING), small.ask(REWORDED)]
    for chat in chats:
        chat.tell("email", email="ann@example.com")
    mark(small, chats[0])
    small.follow("/recalls/1/send", chosen=[chat.id for chat in chats], text=CORRECTION)
    assert small.page("/recalls/1").count("Corrected and mailed") == 1
    assert [chat.texts("agent") for chat in chats] == [[CORRECTION]] * 2


def test_a_wrong_answer_is_not_given_again_until_its_source_is_mended(small):
    mark(small, small.ask(WRAPPING))
    held = small.ask(REWORDED)
    assert (held.last["decision"], "$6" in held.last["text"]) == ("escalate", False)
    assert "Send draft" not in small.page(f"/conversations/{held.id}")
    assert "1 recalled answer still needs you" in small.page("")
    assert small.ask("How long does delivery take?").last["decision"] == "answer"

    assert small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.") == "/recalls/1"
    assert small.ask(WRAPPING).last["text"] == "Gift wrapping costs $8."
    assert "It should have said: Gift wrapping costs $8." in small.page("/recalls/1")


def test_a_slip_is_taken_back_by_marking_the_answer_right(small):
    chat = small.ask(WRAPPING)
    mark(small, chat)
    mark(small, chat, "right")
    assert small.ask(WRAPPING).last["decision"] == "answer"
    assert "recalled answer" not in small.page("")


def test_a_true_source_that_missed_one_question_goes_on_answering_others(small):
    told_rightly, missed = small.ask(REWORDED), small.ask(WRAPPING)
    mark(small, missed, "missed")
    assert (told_rightly.id in listed(small), missed.id in listed(small)) == (False, True)
    assert [small.ask(text).last["decision"] for text in (WRAPPING, REWORDED)] == ["escalate", "answer"]


def test_a_shoppers_thumb_down_recalls_nothing(small):
    chat = small.ask(WRAPPING)
    chat.tell("thumb", seq=chat.last["seq"], helpful=False)
    assert small.ask(WRAPPING).last["decision"] == "answer"


def test_an_import_recalls_only_the_changed_lines_that_someone_was_told(small):
    chat = small.ask(WRAPPING)
    small.import_page(SHIPPING.replace(b"$6", b"$8").replace(b"4 days", b"5 days"))
    with small.db.read() as session:
        (recall,) = session.scalars(select(Recall))
    assert (recall.replacement, listed(small)) == ("Gift wrapping costs $8.", {chat.id})


def test_a_saved_answer_is_recalled_when_marked_wrong_or_retired(small):
    question, text = "Can I collect in person?", "Yes, on Sundays."
    small.follow("/answers/new", question=question, text=text)
    chat = small.ask(question)
    with small.db.read() as session:
        turn_id = session.scalar(select(Turn.id))
    small.follow(f"/turns/{turn_id}/wrong")
    assert text not in small.ask(question).last["text"]
    assert listed(small, small.follow("/answers/1/retire")) == {chat.id}


def test_a_fixed_reply_that_is_reworded_is_recalled(small):
    small.follow("/intents/shipping", risk="low", reply="We ship on Mondays.")
    chat = small.ask("How long does shipping take?")
    assert listed(small, small.follow("/intents/shipping", risk="low", reply="We ship on Fridays.")) == {chat.id}


def test_a_correction_needs_words_somebody_to_go_to_and_a_manager(small):
    mark(small, chat := small.ask(WRAPPING))
    refusal = small.manager.post("/recalls/1/send", text=CORRECTION).text
    assert ("Tick at least one" in refusal, CORRECTION in refusal) == (True, True)
    assert small.manager.post("/recalls/1/send", chosen=chat.id, text=" ").status_code == 422
    agent = Staff(small.db, small.url, "Agent", is_manager=False)
    assert agent.post("/recalls/1/send", chosen=chat.id, text=CORRECTION).status_code == 403
    assert chat.texts("agent") == []


def test_a_notice_that_went_with_a_wrong_answer_is_no_part_of_its_recall(small):
    question, text = "Can you deliver on Sundays?", "Yes, until noon."
    small.follow("/notices", text="Deliveries are delayed.", days=2, topics="shipping")
    small.follow("/answers/new", question=question, text=text)
    assert "delayed" in small.ask(question).last["text"]
    small.follow("/turns/1/wrong")
    assert text not in small.ask(question).last["text"]


def test_a_mistake_that_rested_on_two_lines_is_corrected_once(small):
    chat = small.ask(WRAPPING)
    with small.db.write() as session:
        turn = session.get_one(Turn, 1)
        turn.sources = [*turn.sources, {"title": "Shipping", "url": "", "quote": "Standard delivery takes 4 days."}]
        session.flush()
        recalls.judge(session, turn, None, WRAPPING, Verdict.WRONG)
    assert small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.") == "/recalls/2"
    assert "1 recalled answer still needs you" in small.page("")
    for recall in ("/recalls/2", "/recalls/1"):
        small.follow(f"{recall}/send", chosen=chat.id, text=CORRECTION)
    assert chat.texts("agent") == [CORRECTION]


@pytest.mark.parametrize("by", ["hand", "import"])
def test_the_suggested_correction_follows_the_source_and_goes_when_it_is_restored(small, by):
    def charge(price):
        if by == "import":
            small.import_page(SHIPPING.replace(b"$6", price.encode()))
        else:
            small.follow(f"{wrapping_line(small)}/reword", text=f"Gift wrapping costs {price}.")

    small.ask(WRAPPING)
    charge("$80")
    charge("$8")
    assert "It should have said: Gift wrapping costs $8." in small.page("/recalls/1")
    charge("$6")
    assert "recalled answer" not in small.page("")


def test_importing_the_same_file_again_mends_nothing(small):
    mark(small, small.ask(WRAPPING))
    remove_document(small.db, "shipping.md")
    small.import_page(SHIPPING)
    assert small.ask(WRAPPING).last["decision"] == "escalate"
    assert "Held back" in small.page("/recalls")


def test_a_waiting_draft_cannot_be_sent_once_its_answer_is_recalled(small):
    told = small.ask(WRAPPING)
    small.follow("/controls", shadow_percent=100)
    waiting = small.ask(REWORDED)
    send = re.search(r'action="/admin(\S+/send)"', small.page(f"/conversations/{waiting.id}"))[1]
    mark(small, told)
    assert "recalled since" in small.manager.post(send).text
    assert waiting.texts("agent") == []


def test_mending_a_source_after_everyone_was_corrected_asks_for_nothing_more(small):
    chat = small.ask(WRAPPING)
    mark(small, chat)
    small.follow("/recalls/1/send", chosen=chat.id, text=CORRECTION)
    small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.")
    assert "Shoppers not told" not in small.page("/recalls")
    assert "still needs you" not in small.page("")


def test_a_shopper_who_was_left_out_of_a_correction_is_not_ticked_again(small):
    chosen, left_out = small.ask(WRAPPING), small.ask(REWORDED)
    mark(small, chosen)
    assert f'value="{left_out.id}" checked' in small.page("/recalls/1")
    small.follow("/recalls/1/send", chosen=chosen.id, text=CORRECTION)
    assert f'value="{left_out.id}" checked' not in small.page("/recalls/1")


def test_a_recalls_address_without_a_number_is_an_unknown_page(small):
    refused = small.manager.get("/recalls/abc")
    assert (refused.status_code, "There is no page" in refused.text) == (404, True)


DELIVERY = "Standard delivery takes 4 days."


@pytest.fixture
def on_two_lines(small):
    chat = small.ask(WRAPPING)
    with small.db.write() as session:
        turn = session.get_one(Turn, 1)
        turn.sources = [*turn.sources, {"title": "Shipping", "url": "", "quote": DELIVERY}]
        session.flush()
        recalls.judge(session, turn, None, WRAPPING, Verdict.WRONG)
    return chat


def suggested(shop, recall):
    return re.search(r'<textarea name="text".*?>(.*?)</textarea>', shop.page(recall), re.S)[1]


def test_no_line_is_disowned_until_the_manager_has_named_it(small, on_two_lines):
    assert "wrapping" not in suggested(small, "/recalls/1")
    assert DELIVERY in suggested(small, small.follow("/recalls/1/line", place=1))
    assert [small.ask(each).last["decision"] for each in (WRAPPING, "How long does delivery take?")] == [
        "answer",
        "escalate",
    ]


def test_one_correction_does_not_stand_for_another_wrong_fact(small, on_two_lines):
    small.follow("/recalls/1/send", chosen=on_two_lines.id, text="Delivery takes 6 days.")
    second = small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.")
    assert "Corrected" not in small.page(second)
    small.follow(f"{second}/send", chosen=on_two_lines.id, text=CORRECTION)
    assert on_two_lines.texts("agent") == ["Delivery takes 6 days.", CORRECTION]


def test_a_mistaken_correction_is_taken_back_and_another_is_sent(small):
    mark(small, chat := small.ask(WRAPPING))
    small.follow("/recalls/1/send", chosen=chat.id, text="It is $80.")
    small.follow("/recalls/1/take-back")
    assert (chat.shown("agent"), "still needs you" in small.page("")) == ([], True)
    small.follow("/recalls/1/send", chosen=chat.id, text=CORRECTION)
    assert chat.shown("agent") == [CORRECTION]


def test_a_recall_is_not_settled_while_shoppers_remain_who_were_never_listed(small, monkeypatch):
    monkeypatch.setattr(retractions, "MOST_LISTED", 2)
    chats = [small.ask(WRAPPING) for _ in range(3)]
    mark(small, chats[0])
    for chosen, is_open in ((chats[:2], True), (chats[2:], False)):
        small.follow("/recalls/1/send", chosen=[each.id for each in chosen], text=CORRECTION)
        assert ("Shoppers not told" in small.page("/recalls/1")) is is_open


def test_a_tables_row_is_put_into_words(small):
    small.ask("How much is shipping to Canada?")
    small.import_page(SHIPPING.replace(b"$19", b"$21"))
    assert suggested(small, "/recalls/1").endswith("“Canada: $19.” It should have said: Canada: $21.")


def test_a_price_that_was_told_and_has_changed_opens_one(small):
    told, _ = small.ask("How much is the Oak Tray?"), small.ask("How much is the Tin Cup?")
    import_documents(small.db, [read("products.csv", PRODUCTS.replace(b"Tray,20", b"Tray,200"))])
    assert (listed(small), "200.00" in suggested(small, "/recalls/1")) == ({told.id}, True)
    assert small.manager.get("/recalls/2").status_code == 404


def test_a_mistyped_price_that_is_put_right_leaves_nothing_to_correct(small):
    small.ask("How much is the Oak Tray?")
    for price in (b"Tray,200", b"Tray,20"):
        import_documents(small.db, [read("products.csv", PRODUCTS.replace(b"Tray,20", price))])
    assert ("still needs you" in small.page(""), small.manager.get("/recalls/2").status_code) == (False, 404)


def test_allowing_a_missed_question_again_disowns_no_true_line(small):
    missed, _ = small.ask(WRAPPING), small.ask(REWORDED)
    mark(small, missed, "missed")
    small.follow("/recalls/1/hold", hold="none")
    assert (listed(small), "$6" in suggested(small, "/recalls/1")) == ({missed.id}, False)


def test_an_apology_that_names_no_fact_does_not_stand_for_another(small, on_two_lines):
    for recall in ("/recalls/1", small.follow(f"{wrapping_line(small)}/reword", text="Gift wrapping costs $8.")):
        small.follow(f"{recall}/send", chosen=on_two_lines.id, text=desk.SOMETHING_WAS_WRONG)
    assert len(on_two_lines.texts("agent")) == 2
