"""Things going wrong around real processes. Where one is killed, time is moved on past its leases."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.clients import Chat
from tests.deployment import RETURNS, deployed
from tests.desk import REFUND
from tests.standins.hosted import UNKNOWN, read_as
from tests.standins.loopback import eventually
from tests.standins.slack import CHANNEL, DROP, Thread, refusal, throttled
from tests.standins.stores import LOST
from tests.standins.woocommerce import WooCommerce

QUESTION = "How many days do I have to return something?"
LEASE = timedelta(seconds=20)


@pytest.fixture(scope="module")
def store():
    with WooCommerce() as standin:  # It has no idempotency keys to hide a repeat.
        yield standin


@pytest.fixture(scope="module")
def _deployment(postgres, tmp_path_factory, _hosted, store):
    with deployed(postgres, tmp_path_factory.mktemp("home"), **_hosted.settings(), **store.settings()) as deployment:
        yield deployment


@pytest.fixture
def live(_deployment, hosted):
    hosted.reply, slack = RETURNS, _deployment.slack
    kettle = {"order_number": "1042", "email": "order1042@example.com", "items": [{"words": "the kettle"}]}
    hosted.readings = {
        REFUND: read_as("start_request", kind="refund", reason="it leaks", **kettle),
        "refund please": read_as("start_request", kind="refund"),
        "This is outrageous, you are useless!": read_as("want_person", intent="anger"),
    }
    _deployment.mend()
    yield _deployment
    slack.spacing, slack.channels, slack.on_call = 0, {CHANNEL, "C2"}, lambda *_, **__: None
    _deployment.forget()
    assert (slack.rejected, slack.faults) == ([], [])


def test_each_card_and_message_appears_once_and_in_order_whatever_slack_answers(live):
    live.slack.faults += [throttled(1), DROP]
    chat, thread = live.take()
    live.settle()
    live.slack.faults += [(500, b"down"), DROP, DROP, throttled(1), refusal("internal_error")]
    for number in range(4):
        chat.post(f"Part {number}")
    live.settle()
    assert len(live.slack.cards(chat)) == 1
    assert thread.lines() == [f"Shopper: Part {number}" for number in range(4)]


def test_a_message_that_slack_refused_goes_out_before_the_next(live):
    chat, thread = live.take()
    live.slack.faults.append(refusal("not_in_channel"))
    chat.post("First")
    live.settle()
    chat.post("Second")
    live.settle()
    assert thread.lines() == ["Shopper: First", "Shopper: Second"]


def test_a_card_works_even_if_its_worker_never_hears_that_it_was_posted(live):
    may_answer = threading.Event()

    def withhold_the_answer(method, call, is_done):
        # Freezing the worker instead could catch another of its threads holding the conversation's lock.
        if method == "chat.postMessage" and is_done:
            may_answer.wait(60)

    live.slack.on_call = withhold_the_answer
    chat, thread = live.take()
    thread.reply("Hello!", "U1")
    may_answer.set()
    live.settle()
    assert (chat.texts("agent"), len(live.slack.cards(chat))) == (["Hello!"], 1)


def test_events_are_stored_once_with_no_worker_or_broker_to_help(live):
    chat, thread = live.take()
    live.redis.signal(signal.SIGSTOP)
    first, second = thread.event("First", "U1"), thread.event("Second", "U1")
    with ThreadPoolExecutor() as pool:
        list(pool.map(thread.deliver, [second] * 3))
    thread.deliver(first, first, first, retry=1)
    assert chat.shown("agent") == ["First", "Second"]


def test_of_two_agents_who_press_take_at_once_one_wins(live):
    chat = live.hand_off()
    thread = live.slack.thread_for(chat)
    button = thread.buttons()["take"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda user: thread.press("take", user, button), ["U1", "U2"]))
    assert len(chat.texts("system")) == 1
    eventually(lambda: any("has taken this" in hint for hint in thread.hints("U1") + thread.hints("U2")))


def test_a_draft_is_dropped_when_an_agent_takes_over_first(live, hosted):
    chat = live.hand_off()
    hosted.gate.clear()
    chat.post(QUESTION)
    eventually(lambda: hosted.requests)
    live.slack.thread_for(chat).press("take", "U1")
    hosted.gate.set()
    assert Chat(live.url).say(QUESTION)["text"] == RETURNS  # By now the first draft has come back too.
    assert RETURNS not in chat.texts("bot")


@pytest.mark.parametrize("is_told", [True, False])
def test_a_conversation_carries_on_when_its_card_is_deleted(live, is_told):
    chat, old = live.take()
    live.settle()
    live.slack.posts.remove(old.card)
    if is_told:
        old.deliver(old.deletion({"ts": old.card["ts"], "bot_id": "B1"}))
        eventually(lambda: live.slack.cards(chat))
    chat.post("Are you there?")
    new = live.slack.thread_for(chat)
    new.reply("I am.", "U1")
    assert (eventually(new.lines), chat.texts("agent")) == (["Shopper: Are you there?"], ["I am."])


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_a_broker_that_is_down_or_hung_holds_up_no_shopper_and_loses_no_handoff(live, fault):
    live.redis.kill() if fault == "kill" else live.redis.signal(signal.SIGSTOP)
    chat = live.hand_off()
    assert (chat.say(QUESTION)["text"].splitlines()[0], live.slack.posts) == (RETURNS, [])
    live.mend()
    live.settle()
    assert len(live.slack.cards(chat)) == 1


def test_a_web_process_killed_before_during_and_after_turns_loses_none(live, hosted):
    live.redis.kill()
    unrung, drafting, unstarted = live.hand_off(), Chat(live.url), Chat(live.url)
    hosted.gate.clear()
    drafting.post(QUESTION)
    eventually(lambda: hosted.requests)
    unstarted.post("refund please")  # The bot waits a moment for more.
    live.web.kill()
    hosted.gate.set()
    live.age(LEASE)
    live.mend()

    assert (drafting.reply_after(1)["text"], unstarted.reply_after(1)["decision"]) == (RETURNS, "escalate")
    live.settle()
    assert [len(live.slack.cards(chat)) for chat in (unrung, drafting, unstarted)] == [1, 0, 1]
    assert [len(chat.texts("bot")) for chat in (unrung, drafting, unstarted)] == [1, 1, 1]


def test_a_worker_killed_on_either_side_of_each_post_posts_it_once(live):
    steps = [False, True, False, True]  # Before and after the card, and then a message.

    def kill(method, call, is_done):
        if method == "chat.postMessage" and steps[:1] == [is_done] and not killed:
            live.worker.kill()
            killed.append(steps.pop(0))
            return DROP
        return None

    killed, live.slack.on_call = [], kill
    chat = live.hand_off()
    reply = chat.say(QUESTION)["text"]
    for _ in range(len(steps) + len(killed)):
        eventually(lambda: killed, 60)
        killed.clear()
        live.age(LEASE)
        live.mend()
    live.settle()
    (card,) = live.slack.cards(chat)
    assert Thread(live.slack, card).lines() == [f"Shopper: {QUESTION}", f"Bot: {reply}"]


@pytest.mark.parametrize("is_made", [True, False])
def test_a_worker_killed_in_mid_refund_never_sends_it_again(live, store, is_made):
    def kill(is_done):
        if is_done == is_made:
            live.worker.kill()
            killed.append(True)
            return LOST
        return None

    store.reset()
    killed, store.on_write = [], kill
    live.permit("U1")
    chat, thread = live.request()
    thread.press("approve", "U1")
    eventually(lambda: killed)
    store.on_write = lambda is_done: None
    live.age(timedelta(minutes=3))
    live.mend()
    live.settle()
    assert chat.told("We've refunded" if is_made else "isn't confirmed yet")
    assert len(store.writes) == is_made


def test_two_approvers_at_once_make_one_refund(live, store):
    store.reset()
    for user in ("U1", "U2"):
        live.permit(user)
    chat, thread = live.request()
    button = eventually(lambda: thread.buttons().get("approve"))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda user: thread.press("approve", user, button), ["U1", "U2"] * 2))
    live.settle()
    assert chat.told("We've refunded")
    assert len(store.writes) == 1


def test_fifty_handoffs_meet_one_post_a_second_gravest_first(live, hosted):
    kinds = {
        "The kettle caught fire!": "Safety or health",
        "Please cancel my order": "Cancellation",
        "I want my money back": "Refund",
        "This is outrageous, you are useless!": "Upset",
        QUESTION: "pages don't say",
    }
    live.set(nudge_minutes=60)
    live.slack.spacing, live.slack.last_post = 200, time.monotonic()
    hosted.reply = UNKNOWN
    with ThreadPoolExecutor(4) as pool:
        chats = list(pool.map(live.hand_off, [*reversed(kinds)] * 10))
    assert live.slack.posts == []

    live.slack.spacing = 1
    live.age(timedelta(seconds=200))
    eventually(lambda: len(live.slack.posts) >= 3)
    live.slack.spacing = 0
    live.settle()
    assert [len(live.slack.cards(chat)) for chat in chats] == [1] * 50
    places = [next(n for n, kind in enumerate(kinds.values()) if kind in post["text"]) for post in live.slack.posts]
    # Several threads deliver, so neighbours may swap.
    assert all(abs(place - number // 10) <= (number % 10 not in range(3, 7)) for number, place in enumerate(places))


def test_open_conversations_carry_on_when_the_channel_is_changed(live):
    (staying, stays), (evicted, _) = live.take(), live.take("U2")
    live.settle()
    live.worker.kill()
    live.worker.environment["CANDOR_SLACK_CHANNEL"] = "C2"
    try:
        live.mend()
        staying.post("Still here")
        stays.reply("So am I.", "U1")
        live.settle()
        assert (stays.lines(), staying.texts("agent")) == (["Shopper: Still here"], ["So am I."])

        live.slack.channels.remove(CHANNEL)
        evicted.post("Hello?")
        live.settle()
        moved = Thread(live.slack, live.slack.cards(evicted)[-1])
        moved.reply("Hello!", "U2")
        assert (moved.card["channel"], moved.lines(), evicted.texts("agent")) == ("C2", ["Shopper: Hello?"], ["Hello!"])
    finally:
        live.worker.kill()
        live.worker.environment["CANDOR_SLACK_CHANNEL"] = CHANNEL
