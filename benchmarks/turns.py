"""Time whole turns of the shop suite, on the local models and on a hosted model that takes a second.

python -m benchmarks.turns DATA
"""

import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from benchmarks.hosting import shop_suite, slow_model
from benchmarks.reporting import percentiles
from bot import runtime
from bot.core.database import Database
from bot.core.settings import Settings
from bot.knowledge.questions import Said
from bot.turn import pipeline
from bot.turn.fallback import Responder
from bot.turn.inquiry import Inquiry
from bot.turn.offline import resumed
from bot.turn.shop import Shop
from models.conversations import Decision
from tests.standins.hosted import HostedModel


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def turn(case: dict, shop: Shop) -> None:
    history = tuple(
        Said(said["role"] == "shopper", said["text"], case.get("product")) for said in case.get("history", [])
    )
    pipeline.respond(resumed(case["message"], case.get("product"), history, shop), shop)


def warmed(shop: Shop) -> Shop:
    runtime.judge()._judged.clear()
    runtime.embedder()._remembered.clear()
    turn({"message": "Do you ship to the moon?"}, shop)
    return shop


def print_repeats(cases: list[dict], shop: Shop, model: HostedModel) -> None:
    responder, firsts, repeats, calls = Responder(shop), [], [], 0
    for inquiry in (Inquiry(case["message"], case.get("product")) for case in cases):
        start = time.perf_counter()
        if responder.respond(inquiry).reply.decision is Decision.ANSWER:
            firsts.append(time.perf_counter() - start)
            model.requests.clear()
            repeats.append(seconds(responder.respond, inquiry))
            calls += len(model.requests)
    print(f"{len(repeats)} answered questions, asked again: {calls} calls; {percentiles(repeats)}")
    print(f"  The median is {median(repeats) / median(firsts):.2f} of the first time's")


def main(data: Path, home: Path) -> None:
    db = Database(Settings(home=home).database)
    db.migrate()
    cases, shop = shop_suite(data, db), warmed(Shop(db, Settings(home=home)))
    local = [seconds(turn, case, shop) for case in cases]
    bare = median(
        seconds(runtime.reranker().score, [(case["message"], cases[0]["message"])] * 10) for case in cases[:30]
    )
    print(f"Local: {percentiles(local)}; the median is {median(local) / bare:.1f} times reranking ten passages")
    turn({"message": "¿Hacen envíos a Canadá?"}, shop)  # It loads the multilingual model too.
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.2f} GB")

    import litellm

    with slow_model() as model:
        os.environ["OPENAI_API_KEY"] = "stand-in"
        settings = Settings(home=home, **model.settings())
        shop, by_calls = warmed(Shop(db, settings)), {}
        asking = {
            "model": settings.model,
            "api_base": settings.api_base,
            "messages": [{"role": "user", "content": "{}"}],
        }
        bare = median(seconds(litellm.completion, **asking) for _ in range(5))
        for case in cases:
            model.requests.clear()
            took = seconds(turn, case, shop)
            by_calls.setdefault(len(model.requests), []).append(took)
        print_repeats(cases[:40], shop, model)
    drafted = [calls for calls, times in by_calls.items() if calls for _ in times]
    print(f"A bare call: {bare:.2f} s. {len(drafted)} of {len(cases)} turns make calls, {mean(drafted):.2f} each")
    for calls, times in sorted(by_calls.items()):
        print(f"  {calls} calls, {len(times)} turns: {percentiles(times)}; {median(times) / bare:.2f} bare calls")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
