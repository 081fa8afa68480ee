"""The inbox does what the Slack thread does."""

import pytest
from playwright.sync_api import expect

from bot.desk import staff
from tests.clients import PDF, Shopper, Staff, photo, sign_in_link
from tests.standins.loopback import eventually


@pytest.fixture
def agent(demo_db, server, new_page):
    page = new_page()
    page.goto(sign_in_link(demo_db, server, "Inbox agent", is_manager=False))
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).last.click()


def test_drafts_notes_edits_and_files(server, slack, new_page, agent):
    shopper = Shopper(new_page(), server)
    shopper.type("Does the kettle have bluetooth?")
    thread = slack.thread_for(shopper)
    thread.reply("// ask the supplier", "U2")
    agent.goto(f"{server}/admin/conversations/{shopper.id}")
    expect(agent.locator(".aside")).to_contain_text("ask the supplier")

    agent.get_by_text("Edit and send").click()
    agent.get_by_label("The edited draft").fill("It has no Bluetoth.")
    press(agent, "Send edited draft")
    expect(shopper.last("agent")).to_contain_text("It has no Bluetoth.")

    agent.get_by_text("Edit", exact=True).click()
    agent.get_by_label("The corrected reply").fill("It has no Bluetooth.")
    shopper.page.locator("input[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo()}
    )
    expect(agent.locator("#transcript img")).to_have_js_property("naturalWidth", 40)
    press(agent, "Save")  # What was half typed has outlived the live update.
    expect(shopper.page.locator(".message.agent p")).to_have_text(["It has no Bluetooth."])

    agent.get_by_label("Your reply").fill("The manual:\n// told them")
    agent.get_by_label("A photo or PDF").set_input_files({"name": "manual.pdf", "mimeType": "text/html", "buffer": PDF})
    press(agent, "Send")
    expect(shopper.page.locator(".message.agent p")).to_have_text(["It has no Bluetooth.", "The manual:", "manual.pdf"])
    press(agent, "Delete")
    expect(shopper.page.locator(".message.agent p:visible")).to_have_count(2)
    eventually(lambda: "Inbox agent (edited): It has no Bluetooth." in thread.lines())


def test_taking_over_blocking_and_unblocking(server, chat, slack, agent):
    chat.say("I want my money back")
    agent.goto(f"{server}/admin/conversations/{chat.id}")
    slack.thread_for(chat).press("take", "U1")
    press(agent, "Take over")
    press(agent, "Block")
    assert chat.post("Hello?").status_code == 403
    press(agent, "Unblock")
    assert chat.read()["state"] == "waiting"


def test_nobody_changes_anothers_message(demo_db, server, chat, manager):
    chat.say("I want my money back")
    colleague = Staff(demo_db, server, "Inbox agent", is_manager=False)
    colleague.post(f"/conversations/{chat.id}/take")
    colleague.post(f"/conversations/{chat.id}/reply", text="Hello", client_id="a")
    assert [manager.post(f"/conversations/{chat.id}/messages/{n}/edit", text="x").status_code for n in (1, 4)] == [
        409
    ] * 2
    assert chat.shown("agent") == ["Hello"]


@pytest.mark.parametrize("reloads", [False, True])
def test_a_note_stays_a_note_when_the_chat_is_assigned_to_its_writer(demo_db, server, chat, manager, agent, reloads):
    chat.say("I want my money back")
    agent.goto(f"{server}/admin/conversations/{chat.id}")
    agent.get_by_label("Your reply").fill("This one looks like fraud.")
    with demo_db.read() as session:
        writer = staff.by_name(session, "Inbox agent").id
    manager.post(f"/conversations/{chat.id}/assign", colleague=writer)
    if reloads:
        agent.reload()
    press(agent, "Send" if reloads else "Add note")
    expect(agent.locator(".aside")).to_contain_text("looks like fraud")
    assert (chat.read()["state"], chat.texts("agent")) == ("human", [])
