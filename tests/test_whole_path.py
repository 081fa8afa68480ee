"""The product's main job, in a real browser, with the real local models."""

import json
import re

from playwright.sync_api import expect

from tests.clients import Shopper, sign_in_link
from tests.standins.loopback import eventually


def test_a_shopper_gets_a_cited_answer_and_then_an_agent_from_slack(server, slack, new_page):
    shopper = Shopper(new_page(), f"{server}/products/forge-cast-iron-skillet")

    shopper.type("Does it work on induction?")
    expect(shopper.last("bot")).to_contain_text("works on gas, electric and induction stoves")
    source = shopper.last("bot").get_by_role("link", name="Forge Cast Iron Skillet")
    expect(source).to_have_js_property("href", f"{server}/products/forge-cast-iron-skillet")

    shopper.type("I'd like a refund for order #1042")
    expect(shopper.last("bot")).to_contain_text("I've asked someone from the team")
    thread = slack.thread_for(shopper)
    assert "I'd like a refund for order #1042" in thread.text()
    assert "Refund request" in thread.text()

    thread.press("take", user="U1")
    thread.reply("Sorry about that. I'm looking at it now.", user="U1")
    expect(shopper.last("agent")).to_contain_text("Sorry about that. I'm looking at it now.")
    expect(shopper.last("agent")).to_contain_text("Agent One")

    shopper.type("Thank you!")
    eventually(lambda: "Thank you!" in json.dumps(thread.replies()))


def test_an_agent_does_the_same_from_the_inbox(demo_db, server, new_page):
    shopper, agent = Shopper(new_page(), server), new_page()
    agent.goto(sign_in_link(demo_db, server, "Inbox agent", is_manager=False))

    shopper.type("My teapot turned up in pieces")
    agent.get_by_role("link", name="My teapot turned up in pieces").click()
    agent.get_by_role("button", name="Take", exact=True).click()
    agent.get_by_label("Your reply").fill("A new one is on its way.")
    agent.get_by_role("button", name="Send", exact=True).click()
    expect(shopper.last("agent")).to_contain_text("A new one is on its way.")

    shopper.type("Wonderful")
    expect(agent.locator("#transcript")).to_contain_text("Wonderful")
    agent.get_by_role("button", name="Close").click()
    expect(shopper.page.locator(".note").last).to_contain_text("This chat is closed")


def test_the_conversation_follows_the_shopper_to_another_page(server, new_page):
    shopper = Shopper(new_page(), server)
    shopper.type("Do you take PayPal?")
    expect(shopper.last("bot")).to_contain_text("PayPal")

    shopper.page.goto(f"{server}/pages/shipping")

    expect(shopper.page.locator(".message.shopper p")).to_have_text(["Do you take PayPal?"])
    expect(shopper.last("bot")).to_contain_text("PayPal")


def test_markup_in_a_message_stays_text_in_the_widget_and_the_inbox(demo_db, server, new_page):
    markup = "<img src=x onerror=alert(1)> I want to talk to a person"
    shopper, manager = Shopper(new_page(), server), new_page()
    shopper.type(markup)
    expect(shopper.last("bot")).to_contain_text(re.compile("team"))
    manager.goto(sign_in_link(demo_db, server))
    manager.goto(f"{server}/admin/conversations/{shopper.id}")

    expect(shopper.texts("shopper")).to_have_text(markup)
    expect(manager.locator("#transcript")).to_contain_text(markup)
    assert manager.locator("#transcript img").count() == 0


def test_a_shopper_chooses_with_a_button_and_gets_a_product_card(server, new_page):
    shopper = Shopper(new_page(), server)
    shopper.type("How much is the knife?")
    shopper.page.get_by_role("button", name="Kestrel Bread Knife").click()

    card = shopper.last("bot").locator(".card")
    expect(card).to_contain_text("$96.00 · In stock")
    expect(card).to_have_js_property("href", f"{server}/products/kestrel-bread-knife")
