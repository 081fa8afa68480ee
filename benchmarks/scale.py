"""Import time and memory, turns during the import, and search time, at 5,000 and 50,000 products.

python -m benchmarks.scale SHOPIFY_EXPORT.csv

The export should hold about 1,000 real products. Each shop repeats them under new names, with every sentence
made different, so that none of its text is embedded for free.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

import httpx
import numpy as np

from benchmarks.reporting import percentiles
from bot import demo, runtime
from bot.core.database import Database
from bot.core.settings import Settings
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.knowledge.records import Document, TextLine
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED
from training.suites import OWN

COPIES = (5, 51)
PLANTS = "Aster Bracken Clover Dune Elder Fennel Gorse Heath Ivy Juniper".split()
RANGES = [f"{plant}{place}" for place in ("", "field", "wood", "brook", "dale") for plant in PLANTS]
PAUSE = 10
"""Seconds between turns during an import."""
FOREIGN = "¿Hacen envíos a Canadá?"
"""It makes the server load the multilingual model too."""


def asked_about(document: Document) -> list[str]:
    """The labelled questions, each once so that none is remembered, with "it" turned into a product's title."""
    chance = random.Random(0)
    lines = [line for file in sorted(OWN.glob("shops/*/questions.jsonl")) for line in file.read_text().splitlines()]
    messages = chance.sample(sorted({json.loads(line)["message"] for line in lines}), 400)
    return [re.sub(r"\b(it|this)\b", f"the {chance.choice(document.products).title}", m, count=1) for m in messages]


def enlarged(document: Document, times: int) -> Document:
    copies = [
        replace(
            product,
            handle=f"{product.handle}-{name}",
            title=f"{name} {product.title}",
            lines=[TextLine(line.heading, f"{name}: {line.text}") for line in product.lines],
        )
        for name in RANGES[: times - 1]
        for product in document.products
    ]
    return replace(document, products=document.products + copies)


def search_times(db: Database, questions: list[str]) -> list[float]:
    knowledge, times = Knowledge(db, SHIPPED), []
    knowledge.lessons()
    for question in questions:
        start = time.perf_counter()
        knowledge.retrieve(knowledge.understand(question))
        times.append(time.perf_counter() - start)
    return times


def import_products(export: Path, times: int, home: Path) -> tuple[int, float, float]:
    """How many products, in how many seconds, with how many GB more than the models take. It needs its own process."""
    runtime.embedder()
    before, start = peak_memory("self"), time.perf_counter()
    real = read_file(export)
    reading = time.perf_counter() - start
    db, document = Database(Settings(home=home).database), enlarged(real, times)
    start = time.perf_counter()
    (report,) = import_documents(db, [document])
    seconds = time.perf_counter() - start + reading * times
    memory = peak_memory("self") - before
    (again,) = import_documents(db, [document], dry_run=True)
    assert not again.embedded
    return report.products, seconds, memory


def peak_memory(process: int | str) -> float:
    """In GB. Linux only."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1e6


@contextmanager
def server(home: Path) -> Iterator[tuple[int, str]]:
    command = [Path(sys.executable).with_name("candor"), "serve", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | {"CANDOR_HOME": str(home)}, stdout=subprocess.PIPE) as process:
        try:
            yield process.pid, process.stdout.readline().split()[3].decode().removesuffix("/admin.")
        finally:
            process.terminate()


def turn_seconds(url: str, question: str) -> float:
    with httpx.Client(base_url=url, timeout=120) as client:
        start = time.perf_counter()
        chat = client.post("/v1/conversations").raise_for_status().json()
        path, headers = f"/v1/conversations/{chat['id']}/messages", {"Authorization": f"Bearer {chat['token']}"}
        client.post(path, headers=headers, json={"text": question, "client_id": "1"}).raise_for_status()
        while len(client.get(path, headers=headers).json()["messages"]) < 2:
            time.sleep(0.05)
        return time.perf_counter() - start


def measure(export: Path, times: int, home: Path) -> tuple[float, float]:
    """The import's time and memory for each product."""
    db = Database(Settings(home=home).database)
    db.migrate()
    import_documents(db, [read_file(demo.FOLDER / name) for name in ("shipping.md", "returns.html", "faq.csv")])
    questions = asked_about(enlarged(read_file(export), times))
    asked = cycle(questions[:200])
    with server(home) as (pid, url), ProcessPoolExecutor(1, get_context("spawn")) as importer:
        before = [turn_seconds(url, question) for question in (FOREIGN, *islice(asked, 20))]
        importing, during = importer.submit(import_products, export, times, home), []
        while wait([importing], timeout=PAUSE).not_done:
            during.append(turn_seconds(url, next(asked)))
        after = [turn_seconds(url, question) for question in islice(asked, 20)]
        served = peak_memory(pid)
    products, seconds, memory = importing.result()
    print(f"{products:,} products: the import took {seconds:.0f} s and {memory:.2f} GB, the server {served:.2f} GB")
    for name, turns in {"before": before[1:], "during": during, "after": after}.items():
        print(f"  {len(turns)} turns {name}: {percentiles(turns)}; the slowest took {max(turns):.1f} s")
    print(f"  Search: {percentiles(search_times(db, questions[200:]))}", flush=True)
    return seconds / products, memory / products


def main(export: Path) -> None:
    runtime.load_all()
    costs = []
    for times in COPIES:
        with tempfile.TemporaryDirectory() as home:
            costs.append(measure(export, times, Path(home)))
    seconds, memory = np.divide(costs[-1], costs[0])
    print(f"For each product, large shop to small: {seconds:.2f} times the time, {memory:.2f} times the memory")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
