"""A manager teaches a running server, through /admin, on both databases."""

import html
import re
from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.core.profile import change_profile
from bot.core.settings import Settings
from bot.knowledge.importers import fetching, read
from bot.knowledge.library import import_documents
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED
from bot.teaching import duplicates
from bot.web.admin.forms import PAGE
from models.base import now
from models.lessons import Notice, SavedAnswer
from tests.clients import Chat, Staff, serving
from tests.standins.loopback import eventually
from tests.standins.storefronts import ShopifyStorefront

SHIPPING = b"# Shipping\n\nStandard delivery takes 4 days. Shipping costs $6."
PRODUCTS = b"Name,Price,Description\nOak Tray,20,Oiled by hand.\nTin Cup,5,Holds a pint."


@pytest.fixture
def server(any_db, tmp_path):
    import_documents(any_db, [read("shipping.md", SHIPPING), read("products.csv", PRODUCTS)])
    with serving(any_db, Settings(home=tmp_path)) as url:
        yield url


@pytest.fixture
def manager(any_db, server):
    return Staff(any_db, server)


@pytest.fixture
def ask(server):
    return lambda text, **fields: Chat(server).say(text, **fields)


def upload(manager, name, data, **fields):
    assert manager.post("/knowledge/import", files={"files": (name, data)}, **fields).status_code == 303
    return settled(manager)


def test_an_upload_takes_effect_at_once_and_a_bad_one_changes_nothing(manager, ask):
    dearer = PRODUCTS.replace(b"20", b"25") + b" " * 2_000_000  # Past the limit of every other route.
    assert "Preview only" in upload(manager, "products.csv", PRODUCTS.replace(b"20", b"99"), dry_run="")
    assert 'row 2: "free" is not a price' in upload(manager, "products.csv", b"Name,Price\nOak Tray,free")
    assert "$20" in ask("How much is the oak tray?")["text"]

    assert "0 added, 1 changed" in upload(manager, "products.csv", dearer)
    assert "$25" in ask("How much is the oak tray?")["text"]

    manager.post("/knowledge/remove", document="products.csv")
    assert ask("How much is the oak tray?")["decision"] != "answer"


def settled(manager):
    return html.unescape(eventually(lambda: "<progress" not in (page := manager.get("/knowledge").text) and page))


def test_a_manager_maps_an_unknown_table_and_what_came_with_it_is_imported_too(manager, ask):
    table = b"Ware;VK;Web\nElm Bowl;9,50;ja\nAsh Spoon;3,00;nein"
    manager.post("/knowledge/import", files=[("files", ("pay.md", b"We take Visa.")), ("files", ("list.csv", table))])
    (path,) = re.findall(r'(/knowledge/uploads/\d+/columns)">Say', settled(manager))
    assert "The Ash Spoon is $3.00." in manager.get(path).text
    assert "Two columns are mapped" in manager.post(path, column0="name", column1="name", **{"import": ""}).text

    for _ in range(2):
        chosen = {"column0": "name", "column1": "price", "column2": "visible", "import": ""}
        assert manager.post(path, **chosen).status_code == 303

    assert settled(manager).count("1 added") == 2
    assert "$9.50" in ask("How much is the elm bowl?")["text"]
    assert "1 changed" in upload(manager, "list.csv", table.replace(b"9,50", b"9,90"))
    manager.post("/knowledge/maps/forget", columns=re.search(r'name="columns" value="({.*})"', settled(manager))[1])
    assert "Say what its columns hold" in upload(manager, "list.csv", table)


def test_a_sheet_that_went_in_can_still_have_its_columns_mapped(manager, ask):
    page = upload(manager, "bowls.csv", b"Name,Price,Shelf\nElm Bowl,9,0")
    path = re.search(r'(/knowledge/uploads/\d+/columns)">Check', page)[1]
    manager.post(path, column0="name", column1="price", column2="stock", **{"import": ""})
    assert "1 changed" in settled(manager)
    assert "sold out" in ask("Is the elm bowl in stock?")["text"]


def test_an_upload_that_would_remove_most_waits_for_the_managers_word(manager, ask):
    page = upload(manager, "products.csv", b"Name,Price\nElm Bowl,9")
    assert "would remove 2 of the 2 products" in page
    assert "$20" in ask("How much is the oak tray?")["text"]
    for _ in range(2):
        manager.post(re.search(r"/knowledge/uploads/\d+/confirm", page)[0])
    assert "1 added, 0 changed, 2 removed" in settled(manager)


def test_a_new_managers_first_page_asks_for_the_shops_address(db, tmp_path, monkeypatch):
    with serving(db, Settings(home=tmp_path)) as url, ShopifyStorefront() as site:
        manager = Staff(db, url)
        assert 'name="address"' in manager.get("").text
        manager.post("/knowledge/import", address=site.url)
        assert "private network" in settled(manager)
        assert site.asked == []

        monkeypatch.setattr(fetching, "is_public", lambda address: address == "127.0.0.1")
        manager.post("/knowledge/import", address=site.url, legal="on")
        assert "3 products, 4 variants, 6 pages" in settled(manager)
        assert 'name="address"' not in manager.get("").text


def test_an_extra_field_is_quoted_only_while_it_is_ticked(manager):
    def is_found():
        return "Lisbon" in manager.get("/try", q="Who is the designer of the oak tray?").text

    upload(manager, "products.csv", b"Name,Price,Designer,Supplier\nOak Tray,20,A studio in Lisbon,Acme")
    report = manager.get("/knowledge/report").text
    assert ("Designer" in report, "Acme" in report, is_found()) == (True, False, False)
    manager.post("/knowledge/report/fields", offered="Designer", ticked="Designer")
    assert is_found()
    manager.post("/knowledge/report/fields", offered="Designer")
    assert not is_found()


def test_a_saved_reply_answers_others_from_its_approval_until_it_is_retired(any_db, server, manager, ask):
    agent, chat = Staff(any_db, server, "Inbox agent", is_manager=False), Chat(server)
    chat.say("My name is Ada. Can you leave my parcel with a neighbour when nobody is home?")
    agent.post(f"/conversations/{chat.id}/take")
    reply = "Hi Ada, if nobody is in, the driver leaves the parcel next door. I told ada@example.org too."
    agent.post(f"/conversations/{chat.id}/reply", text=reply, client_id="a")
    agent.post(f"/conversations/{chat.id}/messages/{chat.read()['messages'][-1]['seq']}/save")
    reworded = "will the courier give the package to my neighbor if I'm out?"

    form = manager.get("/answers/1").text
    assert "Ada" not in form
    assert "example.org" not in form
    assert "next door" not in ask(reworded)["text"]

    question, text = re.search(r'name="question" value="(.*?)"', form)[1], re.search(r">([^<>]*)</textarea>", form)[1]
    assert "Reword that part" in manager.post("/answers/1", question=question, text=text).text
    manager.post("/answers/1", question=question, text=text.removesuffix(" I told [email] too."))
    assert ask(reworded)["text"] == "If nobody is in, the driver leaves the parcel next door."

    manager.post("/answers/1/retire")
    assert "next door" not in ask(reworded)["text"]


def test_an_answer_saved_for_one_country_is_given_for_no_other(manager, ask):
    manager.post("/answers/new", question="Do you ship to Germany?", text="Sorry, not at the moment.")
    assert ask("do you ship to germany")["text"] == "Sorry, not at the moment."
    assert "not at the moment" not in ask("Do you ship to France?")["text"]
    assert "not at the moment" not in ask("What is your shipping policy?")["text"]


def test_an_approved_answer_is_sent_for_its_own_question_unless_the_floor_applies(manager, ask):
    manager.post("/answers/new", question="My tray has a scratch on it", text="Rub in a little linseed oil.")
    manager.post("/answers/new", question="I want a refund", text="No.")
    assert ask("My tray has a scratch on it")["text"] == "Rub in a little linseed oil."
    assert ask("I want a refund")["decision"] != "answer"


def test_an_answer_tied_to_a_product_is_given_for_no_other(any_db, manager, ask):
    with any_db.write() as session:
        change_profile(session, budget=0.1)  # So that a doubtful draft would be sent too.
    manager.post("/answers/new", question="Can it be engraved?", text="We engrave it for $8.", product="oak-tray")
    assert "$8" in ask("Do you offer engraving on the oak tray?")["text"]
    assert "8" not in ask("Can it be engraved?", product="tin-cup")["text"]


def test_an_answer_is_flagged_when_a_page_on_its_subject_changes(manager):
    manager.post("/answers/new", question="Is delivery quick?", text="Most parcels are delivered in 4 days.")
    upload(manager, "about.md", b"# About\n\nWe were founded by two carpenters.")
    assert "Needs review" not in manager.get("/answers").text

    upload(manager, "shipping.md", SHIPPING.replace(b"4 days", b"9 days"))
    assert "Shipping changed at this line" in manager.get("/answers/1").text


def test_a_notice_leads_replies_on_its_subject_until_it_expires(any_db, manager, ask):
    manager.post("/notices", text="The carrier is three days late with all deliveries", days=2)

    reply = ask("How long does delivery take?")
    assert "three days late" in reply["text"]
    assert reply["sources"][0]["title"] == "Notice from the shop"
    assert "three days late" in ask("Where is my order?")["text"]
    assert "late" not in ask("How much is the oak tray?")["text"]

    with any_db.write() as session:
        session.execute(update(Notice).values(expires_at=now() - timedelta(seconds=1)))
    assert ask("How long does delivery take?")["text"] == "Standard delivery takes 4 days."


def test_a_notice_replaces_a_page_that_it_contradicts(manager, ask):
    manager.post("/notices", text="Shipping costs $2 this week.", days=7)
    assert ask("How much does shipping cost?")["text"] == "Shipping costs $2 this week."


def test_a_corrected_line_holds_through_an_import_and_can_be_hidden_or_restored(manager, ask):
    def line():
        page = manager.get("/knowledge/entry", document="shipping.md", title="Shipping").text
        return "/knowledge/lines/" + re.findall(r'id="line-(\d+)"', page)[1]

    assert "Shipping</a>" in manager.get("/knowledge/browse", q="COSTS $6").text
    manager.post(f"{line()}/reword", text="Shipping costs $7.")
    upload(manager, "shipping.md", SHIPPING)
    assert "Shipping costs $7." in ask("How much does shipping cost?")["text"]
    manager.post(f"{line()}/hide")
    assert "$" not in ask("How much does shipping cost?")["text"]
    manager.post(f"{line()}/restore")
    assert "Shipping costs $6." in ask("How much does shipping cost?")["text"]


def test_trying_a_question_shows_its_sources_signals_and_decision_and_stores_nothing(manager):
    page = manager.get("/try", q="How much does shipping cost?").text
    for shown in ("Answered", "Shipping costs $6.", "The source answers the question"):
        assert shown in page
    assert "No conversation matches" in manager.get("/conversations").text


def test_answers_are_listed_a_page_at_a_time_with_those_to_check_first(db, tmp_path):
    with db.write() as session:
        session.add(SavedAnswer(question="Is there a 100% wool one?", text="Yes."))
        session.add_all(SavedAnswer(question=f"Locker {n}?", text="No.", status="approved") for n in range(PAGE))
    with serving(db, Settings(home=tmp_path)) as url:
        manager = Staff(db, url)
        first, second, found = (manager.get("/answers", **asked).text for asked in ({}, {"page": 2}, {"q": "0%"}))
    assert ["wool" in page for page in (first, second, found)] == [True, False, True]
    assert [page.count("Locker") for page in (first, second, found)] == [PAGE - 1, 1, 0]


def test_among_very_many_answers_the_same_question_is_still_found(db, tmp_path, monkeypatch):
    monkeypatch.setattr(duplicates, "MOST_READ", 2)
    questions = ["Can you engrave a spoon?", *(f"Is locker {n} free?" for n in range(5))]
    with db.write() as session:
        session.add_all(saved := [SavedAnswer(question=each, text="Yes.", status="approved") for each in questions])
    assert duplicates.of("can you engrave a spoon", None, Knowledge(db, SHIPPED)) == (None, {saved[0].id})
