"""Hand off chats, approve refunds and answer mail, while two servers, a worker, Redis and PostgreSQL are killed.

python -m benchmarks.chaos [COUNT [chat|mail]]
"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from email.message import EmailMessage
from functools import partial
from types import SimpleNamespace
from typing import TypeVar

import httpx
from sqlalchemy import func, select

from models.approvals import Approval, Stage
from models.conversations import Conversation
from models.handoffs import HandoffRecord
from models.settings import Setting
from tests import programs
from tests.clients import API_KEY, Chat, call
from tests.deployment import Deployment, deployed
from tests.standins.loopback import eventually
from tests.standins.mail import Mailbox, mail
from tests.standins.woocommerce import WooCommerce

T = TypeVar("T")

REFUND_EVERY, SHOPPERS = 10, 12
REFUND = "I want a refund for one coffee from order #{0}, order1042@example.com, because it is stale"
MAILS = ("How long do I have to return something?", "I want to talk to a person.")
BEARER = {"Authorization": f"Bearer {API_KEY}"}


def persisting(attempt: Callable[[], T]) -> T:
    """As the widget and Slack do, with the same ids."""
    while True:
        try:
            return attempt()
        except (httpx.HTTPError, ValueError, KeyError):
            time.sleep(0.5)


def say(shop: Deployment, chat: Chat, text: str) -> None:
    def send() -> int:
        """To either server, as a load balancer would."""
        chat.url = f"{random.choice(shop.urls)}/v1/conversations/{chat.id}"
        return chat.post(text, f"m{len(text)}").json()["seq"]

    persisting(send)
    seq = persisting(send)
    eventually(lambda: any(m["role"] == "bot" for m in persisting(lambda: chat.read(seq)["messages"])), 600)


def shop_once(shop: Deployment, store: WooCommerce, number: int) -> Chat:
    chat = persisting(lambda: Chat(shop.url))
    if number % REFUND_EVERY:
        say(shop, chat, "I want to talk to a person.")
        return chat
    order = store.orders[2000 + number] = replace(store.orders[1042], number=2000 + number, refunds=[])
    for text in (REFUND.format(order.number), "Yes."):
        say(shop, chat, text)
    return chat


def approve(shop: Deployment, chat: Chat) -> None:
    eventually(lambda: shop.slack.cards(chat), 600)
    thread = shop.slack.thread_for(chat)
    button = eventually(lambda: thread.buttons().get("approve"), 600)
    for _ in range(2):
        persisting(lambda: thread.press("approve", "U1", button).raise_for_status())


def cards(shop: Deployment, chat: Chat, number: int) -> int:
    """A refund's card loses its buttons once it is settled, so it is known by its order."""
    if number % REFUND_EVERY:
        return len(shop.slack.cards(chat))
    return sum(f"#{2000 + number}" in str(post["blocks"]) for post in shop.slack.posts if not post.get("thread_ts"))


@contextmanager
def killing(victims: dict[str, object]) -> Iterator[Counter[str]]:
    def wreak() -> None:
        while victims and not done.wait(chance.uniform(6, 14)):
            name = chance.choice(list(victims))
            victims[name].kill()
            kills[name] += 1
            time.sleep(chance.uniform(0, 2))
            victims[name].start()

    chance, done, kills = random.Random(0), threading.Event(), Counter()
    (havoc := threading.Thread(target=wreak, daemon=True)).start()
    try:
        yield kills
    finally:
        done.set()
        havoc.join()


def run_chats(shop: Deployment, store: WooCommerce, numbers: range, victims: dict[str, object]) -> float:
    def one(number: int) -> Chat:
        chat = shop_once(shop, store, number)
        if not number % REFUND_EVERY:
            approvals.append(agents.submit(approve, shop, chat))
        return chat

    start, approvals = time.perf_counter(), []
    with killing(victims) as kills, ThreadPoolExecutor(4) as agents, ThreadPoolExecutor(SHOPPERS) as shoppers:
        chats = list(shoppers.map(one, numbers))
    for each in approvals:
        each.result()
    shop.mend()
    for url in shop.urls:
        persisting(partial(call, "GET", f"{url}/readyz"))
    shop.settle(400)
    took, ids = time.perf_counter() - start, [chat.id for chat in chats]

    with shop.db.read() as session:
        handoffs = session.scalars(
            select(func.count()).where(HandoffRecord.conversation_id.in_(ids)).group_by(HandoffRecord.conversation_id)
        )
        handoffs, requests = (
            Counter(handoffs),
            session.scalars(select(Approval).where(Approval.conversation_id.in_(ids))).all(),
        )
    paid = Counter(len(store.orders[int(each.order_name[1:])].refunds) for each in requests)
    unpaid_yet_done = sum(not store.orders[int(a.order_name[1:])].refunds for a in requests if a.stage is Stage.DONE)
    replies = Counter(len(chat.texts("bot")) - len(chat.texts("shopper")) for chat in chats)
    print(f"{len(chats)} conversations in {took:.0f} s, with kills {dict(kills)}. Below, {{so many: cases}}.")
    print(f"  handoffs {dict(handoffs)}, cards {dict(Counter(map(partial(cards, shop), chats, numbers)))}")
    print(f"  replies beyond one a message {dict(replies)}, refunds in the store {dict(paid)}")
    print(
        f"  requests {dict(Counter(each.stage.value for each in requests))}, of which done and unpaid {unpaid_yet_done}"
    )
    return took / len(chats)


def run_mail(shop: Deployment, numbers: range, victims: dict[str, object]) -> float:
    """Half of it comes by IMAP and half by HTTP, each of them twice. Every other one asks for a person."""

    def answers(sent: EmailMessage) -> list[str]:
        return [str(each["Message-ID"]) for each in shop.outgoing.letters if each.recipients == [sent["From"]]]

    def post(raw: bytes) -> None:
        call("POST", f"{shop.url}/v1/mail", content=raw, headers=BEARER).raise_for_status()

    def one(number: int) -> EmailMessage:
        sent = mail(MAILS[number // 2 % 2], f"shopper{number}@example.com")
        for _ in range(2):
            if number % 2:
                shop.dovecot.deliver("support", sent.as_bytes())
            else:
                persisting(partial(post, sent.as_bytes()))
        deadline = time.monotonic() + 600
        while not answers(sent) and time.monotonic() < deadline:
            time.sleep(0.5)
        return sent

    start = time.perf_counter()
    with killing(victims) as kills, ThreadPoolExecutor(SHOPPERS) as shoppers:
        mails = list(shoppers.map(one, numbers))
    shop.mend()
    shop.settle(400)
    took = time.perf_counter() - start

    theirs = Conversation.email.in_([str(each["From"]) for each in mails])
    with shop.db.read() as session:
        stored = Counter(session.scalars(select(func.count()).where(theirs).group_by(Conversation.email)))
        handed_off = session.scalars(select(HandoffRecord.conversation_id).join(Conversation).where(theirs)).all()
    letters = [answers(each) for each in mails]
    cards = Counter(len(shop.slack.cards(SimpleNamespace(id=each))) for each in handed_off)
    print(f"{len(mails)} mails in {took:.0f} s, with kills {dict(kills)}. Below, {{so many: cases}}.")
    print(f"  conversations {dict(stored)}, cards for each handoff {dict(cards)}")
    print(f"  letters written {dict(Counter(len(set(each)) for each in letters))}")
    print(f"  copies of a letter, under its one Message-ID {dict(Counter(map(len, letters)))}")
    return took / len(mails)


def main(count: int, channels: list[str]) -> None:
    with ExitStack() as running:
        services = (programs.Postgres(), programs.Dovecot(), WooCommerce(), Mailbox(), tempfile.TemporaryDirectory())
        postgres, dovecot, store, outgoing, home = map(running.enter_context, services)
        store.on_write = lambda is_done: time.sleep(0.5)  # So that a kill may well come in mid-refund.
        settings = store.settings() | outgoing.settings() | {"api_key": API_KEY}
        settings |= {"imap_url": dovecot.url("support"), "imap_seconds": 1}
        shop = running.enter_context(deployed(postgres.url, home, **settings))
        shop.dovecot, shop.outgoing = dovecot, outgoing
        second = running.enter_context(shop.second_server())
        shop.permit("U1")
        shop.set(nudge_minutes=1440, return_days=3650)
        eventually(lambda: is_reading_mail(shop))
        victims = {
            "web": shop.web,
            "second web": second,
            "worker": shop.worker,
            "redis": shop.redis,
            "postgres": postgres,
        }
        for channel in channels:
            run = {"chat": partial(run_chats, shop, store), "mail": partial(run_mail, shop)}[channel]
            calm, stormy = run(range(100), {}), run(range(100, 100 + count), victims)
            print(f"Each took {stormy / calm:.1f} times as long as with nothing killed.")


def is_reading_mail(shop: Deployment) -> bool:
    with shop.db.read() as session:
        return bool(session.scalar(select(Setting.name).where(Setting.name.startswith("mailbox"))))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000, sys.argv[2:] or ["chat", "mail"])
