import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from bot.cli.demo import load_demo_shop
from bot.core.settings import Settings
from models.trust import Label
from tests.clients import Chat, Staff, serving, sign_in_link


@pytest.fixture
def url(db, tmp_path):
    load_demo_shop(db)
    with serving(db, Settings(home=tmp_path)) as address:
        yield address


def test_the_budget_and_the_policy_steer_the_next_turn_and_an_agents_label_is_kept(db, url):
    manager, chat = Staff(db, url), Chat(url)
    manager.post("/trust", percent=0.5, policy="calibrated")
    assert chat.say("Where is the dutch oven made?")["decision"] == "hedge"
    manager.post("/trust", percent=0.5, policy="token_rule")
    assert chat.say("Where is the dutch oven made?")["decision"] == "answer"
    assert manager.post("/trust", percent=90, policy="calibrated").status_code == 422

    button = re.search(r'/admin(\S+/drafts/\d+)/wrong"', manager.get(f"/conversations/{chat.id}").text)[1]
    assert manager.post(f"{button.replace(chat.id, Chat(url).id)}/wrong").status_code == 404
    manager.post(f"{button}/wrong")
    with db.read() as session:
        assert [(each.origin, each.is_right) for each in session.scalars(select(Label))] == [("agent", False)]


def test_a_refused_form_stays_on_the_screen_with_its_message(db, url, new_page):
    page = new_page()
    page.goto(sign_in_link(db, url))
    page.goto(f"{url}/admin/trust")
    field = page.get_by_label("Wrong answers allowed")
    field.evaluate("(field) => field.removeAttribute('max')")
    field.fill("90")
    field.press("Enter")
    expect(page.locator("form .alert")).to_contain_text("give a share from")
    expect(field).to_have_value("90")
    page.reload()
    expect(page.locator("form .alert")).to_have_count(0)
