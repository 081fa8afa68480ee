"""Whatever happens to the page, the network or the server, no message is lost or doubled."""

from playwright.sync_api import expect

from bot.conversations import transcript
from tests.clients import Shopper, signed_identity

FIRST, SECOND, THIRD = "Do you take PayPal?", "How much is shipping to Canada?", "Where is the teapot made?"
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def ask(shopper, text):
    count = shopper.texts("answer").count()
    shopper.type(text)
    expect(shopper.texts("answer")).to_have_count(count + 1)


def assert_once(front, shopper, texts):
    expect(shopper.page.locator(".message.shopper[data-seq] > p")).to_have_text(texts)
    expect(shopper.texts("shopper")).to_have_text(texts)
    with front.db.read() as session:
        assert [m.text for m in transcript.messages(session, shopper.id) if m.role == "shopper"] == texts


def test_an_open_chat_and_what_was_half_typed_follow_the_shopper_to_another_page(front, shopper):
    ask(shopper, FIRST)
    shopper.page.get_by_label("Your message").fill("And do you")
    shopper.page.goto(front.page("/other"))
    expect(shopper.page.get_by_label("Your message")).to_have_value("And do you")
    expect(shopper.last("answer")).to_be_visible()
    assert_once(front, shopper, [FIRST])


def test_two_tabs_share_one_conversation(front, shopper):
    other = Shopper(shopper.page.context.new_page(), front.page())
    shopper.type(FIRST)
    other.type(SECOND)
    for each in (shopper, other):
        assert_once(front, each, [FIRST, SECOND])


def test_a_send_whose_answer_is_lost_is_not_doubled_by_a_reload(front, shopper):
    ask(shopper, FIRST)
    shopper.page.evaluate(HIDE, True)
    shopper.page.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    shopper.type(SECOND)
    expect(shopper.page.get_by_role("button", name="Not sent. Try again")).to_be_visible()
    shopper.page.reload()
    assert_once(front, shopper, [FIRST, SECOND])


def test_a_first_message_that_failed_is_retried_by_hand_or_after_a_reload(front, shopper):
    expect(shopper.texts("bot")).to_have_count(1)
    shopper.page.route("**/v1/conversations", lambda route: route.abort())
    shopper.type(FIRST)
    expect(shopper.page.get_by_role("link", name="help@shop.example")).to_be_visible()
    shopper.page.reload()
    expect(shopper.page.get_by_role("button", name="Not sent. Try again")).to_be_visible()
    shopper.page.unroute("**/v1/conversations")
    shopper.press("Not sent. Try again")
    assert_once(front, shopper, [FIRST])
    expect(shopper.page.get_by_role("alert")).to_have_count(0)


def test_a_phone_that_wakes_gets_what_it_missed(front, shopper):
    shopper.press("Talk to a person")
    thread = front.slack.thread_for(shopper)
    shopper.page.evaluate(HIDE, True)
    shopper.page.context.set_offline(True)
    thread.press("take", "U1")
    for text in ("One", "Two"):
        thread.reply(text, "U1")
    shopper.page.evaluate(HIDE, False)
    shopper.type("Sorry, I'm back")
    shopper.page.context.set_offline(False)
    expect(shopper.texts("agent")).to_have_text(["One", "Two"])
    assert_once(front, shopper, ["Talk to a person", "Sorry, I'm back"])


def test_messages_typed_during_a_restart_arrive_once_and_in_order(front, shopper):
    ask(shopper, FIRST)
    front.stop()
    for text in (SECOND, THIRD):
        shopper.type(text)
    expect(shopper.page.get_by_role("alert")).to_contain_text("You can write to help@shop.example")
    front.start()
    assert_once(front, shopper, [FIRST, SECOND, THIRD])


def test_the_launcher_gives_the_shops_address_when_the_chat_cannot_load_and_recovers(front, new_page):
    page = new_page()
    page.route("**/widget/*", lambda route: route.abort())
    shopper = Shopper(page, front.page())
    expect(page.get_by_role("link", name="help@shop.example")).to_have_attribute("href", "mailto:help@shop.example")
    page.unroute("**/widget/*")
    shopper.press("Ask us")
    ask(shopper, FIRST)


def test_a_conversation_that_the_server_has_erased_starts_afresh(front, shopper):
    ask(shopper, FIRST)
    front.forget()
    shopper.type(SECOND)
    assert_once(front, shopper, [SECOND])


def test_it_works_with_storage_blocked(front, new_page):
    page = new_page()
    page.add_init_script(
        "for (const name of ['local', 'session']) Object.defineProperty(window, name + 'Storage', {get() { throw 1 }})"
    )
    shopper = Shopper(page, front.page())
    for text in (FIRST, SECOND):
        ask(shopper, text)


def test_another_signed_in_shopper_gets_a_fresh_conversation(front, live_store, visit):
    def signed_in(number):
        return front.page(f"/{number}", f'data-identity="{signed_identity(front.db, number)}"')

    shopper = visit(signed_in(1042))
    ask(shopper, "Where is my order?")
    expect(shopper.last("answer")).to_contain_text("#1042")

    page = shopper.page
    page.goto(front.page())  # It does not say who is signed in, until it calls identify.
    page.evaluate("Candor.open()")
    expect(page.locator(".message")).to_have_count(1)
    page.evaluate("(token) => Candor.identify(token)", signed_identity(front.db, 1042))
    expect(shopper.last("answer")).to_contain_text("#1042")

    shopper = Shopper(page, signed_in(1041))
    ask(shopper, "Where is my order?")
    expect(shopper.texts("answer")).to_contain_text(["#1041"])
    page.evaluate("Candor.identify(null)")
    expect(page.locator(".message")).to_have_count(1)
    assert page.evaluate("localStorage.length") == 0


def test_a_tab_left_open_does_not_claim_the_next_shoppers_conversation(front, visit):
    old = visit(front.page("/mine", f'data-identity="{signed_identity(front.db, 1042)}"'))
    ask(old, FIRST)
    guest = Shopper(old.page.context.new_page(), front.page("/out", 'data-identity=""'))
    ask(guest, SECOND)
    expect(old.texts("shopper")).to_have_text([SECOND])
    old.type("Where is my order?")
    expect(guest.last("bot")).to_contain_text("order number")


def test_signing_in_does_not_inherit_a_guests_email(front, shopper):
    shopper.press("Talk to a person")
    shopper.page.get_by_label("Your email").fill("guest@example.com")
    shopper.press("Save")
    expect(shopper.page.get_by_label("Your email")).to_be_hidden()
    shopper.page.evaluate("(token) => Candor.identify(token)", signed_identity(front.db, 1042))
    expect(shopper.page.locator(".message")).to_have_count(1)
