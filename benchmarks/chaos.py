"""Hand off a thousand conversations and approve refunds, while servers, workers, Redis and PostgreSQL are killed.

python -m benchmarks.chaos [HANDOFFS]
"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

import httpx
from sqlalchemy import func, select

from models.approvals import Approval, Stage
from models.handoffs import Handoff
from tests import programs
from tests.clients import Chat
from tests.deployment import Deployment, deployed
from tests.standins.loopback import eventually
from tests.standins.woocommerce import WooCommerce

T = TypeVar("T")

REFUND_EVERY, SHOPPERS = 10, 12
REFUND = "I want a refund for one coffee from order #{0}, order1042@example.com, because it is stale"


def persisting(attempt: Callable[[], T]) -> T:
    """As the widget and Slack do, with the same ids."""
    while True:
        try:
            return attempt()
        except (httpx.HTTPError, ValueError, KeyError):
            time.sleep(0.5)


def say(chat: Chat, text: str) -> None:
    seq = persisting(lambda: chat.post(text, f"m{len(text)}").json()["seq"])
    eventually(lambda: any(m["role"] == "bot" for m in persisting(lambda: chat.read(seq)["messages"])), 600)


def shop_once(shop: Deployment, store: WooCommerce, number: int) -> Chat:
    chat = persisting(lambda: Chat(shop.url))
    if number % REFUND_EVERY:
        say(chat, "I want to talk to a person.")
        return chat
    order = store.orders[2000 + number] = replace(store.orders[1042], number=2000 + number, refunds=[])
    for text in (REFUND.format(order.number), "Yes."):
        say(chat, text)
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


def wreak(victims: dict[str, object], done: threading.Event, kills: Counter[str]) -> None:
    chance = random.Random(0)
    while not done.wait(chance.uniform(6, 14)):
        name = chance.choice(list(victims))
        victims[name].kill()
        kills[name] += 1
        time.sleep(chance.uniform(0, 2))
        victims[name].start()


def run(shop: Deployment, store: WooCommerce, numbers: range, victims: dict[str, object]) -> float:
    def one(number: int) -> Chat:
        chat = shop_once(shop, store, number)
        if not number % REFUND_EVERY:
            approvals.append(agents.submit(approve, shop, chat))
        return chat

    start, done, kills, approvals = time.perf_counter(), threading.Event(), Counter(), []
    havoc = threading.Thread(target=wreak, args=(victims, done, kills), daemon=True)
    if victims:
        havoc.start()
    with ThreadPoolExecutor(4) as agents, ThreadPoolExecutor(SHOPPERS) as shoppers:
        chats = list(shoppers.map(one, numbers))
    for each in approvals:
        each.result()
    done.set()
    if victims:
        havoc.join()
    shop.mend()
    shop.settle(400)
    took, ids = time.perf_counter() - start, [chat.id for chat in chats]

    with shop.db.read() as session:
        handoffs = session.scalars(
            select(func.count()).where(Handoff.conversation_id.in_(ids)).group_by(Handoff.conversation_id)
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


def main(count: int) -> None:
    with programs.Postgres() as postgres, WooCommerce() as store, tempfile.TemporaryDirectory() as home:
        store.on_write = lambda is_done: time.sleep(0.5)  # So that a kill may well come in mid-refund.
        with deployed(postgres.url, home, **store.settings()) as shop:
            shop.permit("U1")
            shop.set(nudge_minutes=1440, return_days=3650)
            calm = run(shop, store, range(100), {})
            victims = {"web": shop.web, "worker": shop.worker, "redis": shop.redis, "postgres": postgres}
            stormy = run(shop, store, range(100, 100 + count), victims)
    print(f"A conversation took {stormy / calm:.1f} times as long as with nothing killed.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
