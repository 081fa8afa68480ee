"""A busy day on PostgreSQL and Redis: 1,000 open streams with 20 turns a second, then 60, then 20 again.

The answer cache is off, and a message is repeated only once some two thousand others have been asked.

python -m benchmarks.load DATA [SECONDS [SERVERS]]
"""

import asyncio
import json
import os
import random
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import cycle, islice, repeat
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.hosting import shop_suite, slow_model
from benchmarks.reporting import percentiles
from bot.turn.runner import HOSTED_THREADS
from tests import programs
from tests.deployment import Deployment, deployed
from tests.standins.hosted import HostedModel
from training.suites import OWN, lines_of

STREAMS, RATE, SURGE = 1000, 20, 30
IDLE_TURNS, PRESSES = 20, 20
PERSON = {"message": "Talk to a person", "wants_person": True}


@dataclass
class Phase:
    statuses: Counter[object] = field(default_factory=Counter)
    refusals: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    decisions: list[tuple[str, str]] = field(default_factory=list)


class Shopper:
    """Holds a stream open until it has asked one question and heard the reply."""

    def __init__(self, crowd: "Crowd") -> None:
        self._crowd, self._reply = crowd, asyncio.get_running_loop().create_future()

    async def arrive(self) -> "Shopper":
        client, url = self._crowd.client, next(self._crowd.urls)
        started = await (await client.post(f"{url}/v1/conversations", raise_for_status=True)).json()
        self._url, self._headers = (
            f"{url}/v1/conversations/{started['id']}",
            {"Authorization": f"Bearer {started['token']}"},
        )
        self._stream = await client.get(f"{self._url}/events", headers=self._headers, raise_for_status=True)
        self._listening = asyncio.create_task(self._listen())
        return self

    async def ask(self, case: dict[str, str], phase: Phase) -> bool:
        """Whether it was accepted. A reply that never comes ends the benchmark."""
        start, body = time.perf_counter(), {"text": case["message"], "product": case.get("product"), "client_id": "a"}
        async with self._crowd.client.post(
            f"{self._url}/messages",
            json=body | {"pressed": True, "wants_person": case is PERSON},
            headers=self._headers,
        ) as sent:
            phase.statuses[sent.status] += 1
        if sent.status != 202:
            phase.refusals.append(time.perf_counter() - start)
            return False
        phase.decisions.append((str(case), (await asyncio.wait_for(self._reply, 120))["decision"]))
        phase.replies.append(time.perf_counter() - start)
        return True

    def leave(self) -> None:
        self._listening.cancel()
        self._stream.close()

    async def _listen(self) -> None:
        async for line in self._stream.content:
            if line.startswith(b"data: ") and (message := json.loads(line[6:]))["role"] == "bot":
                self._reply.set_result(message)
        self._crowd.dropped += 1


class Crowd:
    def __init__(self, client: aiohttp.ClientSession, urls: list[str]) -> None:
        self.client, self.urls, self.dropped = client, cycle(urls), 0
        self.waiting: asyncio.Queue[Shopper] = asyncio.Queue()

    async def grow(self) -> None:
        self.waiting.put_nowait(await Shopper(self).arrive())

    async def ask(self, case: dict[str, str], phase: Phase) -> None:
        shopper = await self.waiting.get()
        if await shopper.ask(case, phase):
            shopper.leave()
            await self.grow()
        else:
            self.waiting.put_nowait(shopper)

    async def run(self, cases: Iterator[dict[str, str]], rate: float, seconds: float) -> Phase:
        phase, start = Phase(), time.perf_counter()
        async with asyncio.TaskGroup() as asking:
            for number, case in enumerate(islice(cases, int(rate * seconds))):
                await asyncio.sleep(start + number / rate - time.perf_counter())
                asking.create_task(self.ask(case, phase))
        return phase


def megabytes(program: programs.Program) -> int:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{program.pid}/status").read_text())[1]) // 1024


async def measure(shop: Deployment, model: HostedModel, cases: list[dict[str, str]], seconds: int) -> None:
    def report(name: str, phase: Phase) -> None:
        changed = sum(decision != usual.get(case, decision) for case, decision in phase.decisions)
        slower = median(phase.replies) / median(idle.replies)
        print(f"{name}: {dict(phase.statuses)}, {len(phase.replies)} replies, {changed} decided otherwise than idle")
        print(f"  replies: {percentiles(phase.replies)}, {slower:.2f} times the idle median")
        print(f"  {crowd.dropped} streams dropped; {megabytes(shop.web)} MB", flush=True)
        if phase.refusals:
            print(f"  refusals: {percentiles(phase.refusals)}")

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout()
    ) as client:
        crowd, idle, endless = Crowd(client, shop.urls), Phase(), cycle(cases)
        await crowd.grow()
        for case in cases[:IDLE_TURNS]:
            await crowd.ask(case, idle)
        usual = dict(idle.decisions)
        report("Idle", idle)
        for _ in range(STREAMS - 1):
            await crowd.grow()
        report("Busy", await crowd.run(endless, RATE, seconds))
        report("Three times", await crowd.run(endless, RATE * 3, SURGE))
        report("Afterwards", await crowd.run(endless, RATE, SURGE))

        model.delay = 8
        held_up = asyncio.create_task(crowd.run(endless, RATE, 2 * HOSTED_THREADS / RATE))
        await asyncio.sleep(1.5 * HOSTED_THREADS / RATE)
        report("Asking for a person while every thread waits", await crowd.run(repeat(PERSON), RATE, PRESSES / RATE))
        model.delay = 0
        await held_up
        while not crowd.waiting.empty():
            crowd.waiting.get_nowait().leave()


def first_messages(data: Path, shop: Deployment) -> list[dict[str, str]]:
    """The shop's own, and those of the training shops. The small models remember a message, so few may repeat."""
    others = [case for file in sorted(OWN.glob("shops/*/questions.jsonl")) for case in lines_of(file)]
    cases = [case for case in (*shop_suite(data, shop.db), *others) if not case.get("history")]
    return random.Random(0).sample(cases, len(cases))


def main(data: Path, seconds: int = 300, servers: int = 2) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    os.environ["OPENAI_API_KEY"] = "stand-in"
    with (
        slow_model() as model,
        programs.postgres() as postgres,
        tempfile.TemporaryDirectory() as home,
        deployed(postgres, home, answer_cache_hours=0, **model.settings()) as shop,
        shop.second_server() if servers > 1 else nullcontext(),
    ):
        asyncio.run(measure(shop, model, first_messages(data, shop), seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
