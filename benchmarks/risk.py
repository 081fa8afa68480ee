"""How many high-risk messages the local interpreter catches, its false alarms, and its speed.

python -m benchmarks.risk
"""

import json
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

from bot import runtime
from bot.core.database import Database
from bot.core.settings import Settings
from bot.knowledge.questions import Said
from bot.turn.executor import tag_of
from bot.turn.offline import resumed
from bot.turn.pipeline import read
from bot.turn.shop import Shop
from models.conversations import Risk

MESSAGES = Path(__file__).parent / "data/risk-messages.jsonl"


def is_high(case: dict, shop: Shop) -> bool:
    history = tuple(Said(said["role"] == "shopper", said["text"]) for said in case.get("history", []))
    inquiry = resumed(case["message"], None, history, shop)
    tags = (tag_of(command, inquiry.memory, shop.house_rules()) for command in read(inquiry, shop).commands)
    return any(tag.risk is Risk.HIGH for tag in tags)


def milliseconds(work, *arguments) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def main(home: Path) -> None:
    (db := Database(Settings(home=home).database)).migrate()
    shop, cases = Shop(db, Settings(home=home)), [json.loads(line) for line in MESSAGES.read_text("utf-8").splitlines()]
    is_high({"message": "¿Ya están cargados los modelos?"}, shop)
    whole = median(milliseconds(is_high, case, shop) for case in cases)
    embedding = median(milliseconds(runtime.embedder().embed, [case["message"]]) for case in cases)
    print(f"Median {whole:.1f} ms, {whole / embedding:.1f} times one embedding of the message")

    # Faults are studied on the odd lines alone, which keeps the even ones a fair test.
    for name, half in {"Held out": cases[::2], "Studied": cases[1::2]}.items():
        caught, alarms = (fmean(is_high(case, shop) for case in half if case["high"] is high) for high in (True, False))
        print(f"{name}: caught {caught:.3f}, false alarms {alarms:.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
