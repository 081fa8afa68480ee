"""One mail when a product is back."""

import re

import pytest
from sqlalchemy import delete, select

from bot.desk import stock_alerts
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.privacy import shoppers_data
from models.stock_alerts import StockAlert
from tests.clients import Chat
from tests.standins.mail import mail, words_of

ANN = "ann@example.com"


def stock(desk, red=0, blue=0, green=4):
    rows = [f"Wool Poncho,{colour},80,{count}" for colour, count in {"Red": red, "Blue": blue, "Green": green}.items()]
    import_documents(desk.db, [read("ponchos.csv", "\n".join(["Name,Colour,Price,Stock", *rows]).encode())])
    with desk.db.write() as session:
        stock_alerts.check(session, "https://shop.example")
    desk.settle()
    return [each for each in desk.mailbox.letters if each["Subject"].startswith("Back in stock")]


@pytest.fixture(autouse=True)
def _sold_out(desk):
    stock(desk)
    yield
    with desk.db.write() as session:
        session.execute(delete(StockAlert))


def confirm(desk, chat):
    letter = desk.next_letter(lambda: chat.say(f"It's {ANN}."))
    return chat.say(re.search(r"\d{6}", words_of(letter))[0] + ".")


def alerts(desk):
    with desk.db.read() as session:
        return [(each.email, each.versions) for each in session.scalars(select(StockAlert))]


def test_a_confirmed_address_gets_one_mail_when_its_version_is_back(desk):
    chat = Chat(desk.url)
    (button,) = chat.say("Is the wool poncho in stock in red?")["choices"]
    assert "Which email" in chat.say(button["text"], pressed=True)["text"]
    assert f"one email to {ANN} when Wool Poncho (Red)" in confirm(desk, chat)["text"]
    assert stock(desk, blue=2) == []
    stock(desk, red=1)
    stock(desk, red=0)
    (letter,) = stock(desk, red=5)
    assert (letter.recipients, letter["Subject"]) == ([ANN], "Back in stock: Wool Poncho (Red)")
    assert chat.read()["state"] == "bot"


def test_it_asks_which_product_and_version_and_can_be_cancelled(desk):
    chat = Chat(desk.url)
    assert "Which product" in chat.say("Please let me know when it is restocked.")["text"]
    assert [each["text"] for each in chat.say("The wool poncho.")["choices"]] == ["Red", "Blue", "Any of them"]
    chat.say("Blue", pressed=True)
    (cancel,) = confirm(desk, chat)["choices"]
    assert alerts(desk) == [(ANN, ["Blue"])]
    chat.say(cancel["text"], pressed=True)
    assert alerts(desk) == []


def test_an_address_that_is_not_confirmed_is_never_kept(desk):
    chat = Chat(desk.url)
    chat.say(f"Can you notify {ANN} when the red wool poncho is back in stock?")
    assert [chat.say(f"{guess}.")["decision"] for guess in ("000001", "000002", "000003")][-1] == "escalate"
    assert (alerts(desk), stock(desk, red=1)) == ([], [])


def test_what_is_in_stock_needs_no_alert(desk):
    assert "is in stock now" in Chat(desk.url).say("Notify me when the green wool poncho is back in stock.")["text"]


def test_by_mail_it_is_for_the_sender_alone_and_erasing_them_ends_it(desk):
    desk.answer_to(mail("Please notify bob@example.com when the red wool poncho is back in stock."))
    assert alerts(desk) == [(ANN, ["Red"])]
    with desk.db.write() as session:
        assert shoppers_data.export(session, ANN)["stock_alerts"] == [{"product": "wool-poncho", "versions": ["Red"]}]
        shoppers_data.erase_shopper(session, ANN)
    assert stock(desk, red=1) == []


@pytest.mark.parametrize(("answer", "versions"), [("Either is fine.", ["Red", "Blue"]), ("The blue one.", ["Blue"])])
def test_a_version_can_be_typed_and_a_sign_off_cancels_nothing(desk, answer, versions):
    chat = Chat(desk.url)
    chat.say("Notify me when the wool poncho is back in stock.")
    chat.say(answer)
    confirm(desk, chat)
    chat.say("Great, all sorted then.")
    assert alerts(desk) == [(ANN, versions)]


def test_a_version_can_be_corrected(desk):
    chat = Chat(desk.url)
    chat.say("Notify me when the red wool poncho is back in stock.")
    chat.say("Actually make it the blue one.")
    confirm(desk, chat)
    assert alerts(desk) == [(ANN, ["Blue"])]


def test_it_asks_which_version_when_all_are_sold_out(desk):
    stock(desk, green=0)
    choices = Chat(desk.url).say("Notify me when the wool poncho is back in stock.")["choices"]
    assert [each["text"] for each in choices] == ["Red", "Blue", "Green", "Any of them"]
