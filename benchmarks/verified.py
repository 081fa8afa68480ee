"""A verified turn against one bare call, on a stand-in that takes 0.4 s and then 15 ms for each token that it writes.

It replays the recorded replies for the demo shop. The bare call writes only the answer's words.

python -m benchmarks.verified
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import litellm

from benchmarks.turns import seconds
from bot.cli.demo import load_demo_shop
from bot.core.database import Database
from bot.core.settings import Settings
from bot.turn import pipeline
from bot.turn.inquiry import Inquiry
from bot.turn.shop import Shop
from models.conversations import Decision
from tests.standins import recordings
from tests.standins.hosted import Call, HostedModel

FIRST_TOKEN, EACH_TOKEN = 0.4, 0.015


class PacedModel(HostedModel):
    def __init__(self) -> None:
        super().__init__()
        self.written: list[int] = []

    def _text(self, reply: object, call: Call) -> str:
        text = super()._text(reply, call)
        self.written.append(len(litellm.encode(text=text)))
        time.sleep(FIRST_TOKEN + EACH_TOKEN * self.written[-1])
        return text


def main(home: Path, model: PacedModel) -> None:
    settings = Settings(home=home, **model.settings())
    (db := Database(settings.database)).migrate()
    load_demo_shop(db)
    recordings.play(model)
    shop, rows = Shop(db, settings), []
    shop.load_models()
    for message in dict.fromkeys(
        question for question, _ in recordings.VERDICTS if (question, 1) in recordings.READINGS
    ):
        model.written.clear()
        start = time.perf_counter()
        reply = pipeline.respond(Inquiry(message), shop)
        took, written = time.perf_counter() - start, list(model.written)
        if reply.decision is Decision.ANSWER:
            asking = [{"role": "user", "content": reply.text}]  # The stand-in says it back.
            bare = seconds(litellm.completion, model=settings.model, api_base=settings.api_base, messages=asking)
            rows.append((took, bare, written, model.written[-1]))
    print(f"{len(rows)} verified turns take {median(took / bare for took, bare, *_ in rows):.2f} times a bare call.")
    parts = {
        "The bare call": [bare for _, bare, *_ in rows],
        "Waiting for further calls": [FIRST_TOKEN * (len(written) - 1) for *_, written, _ in rows],
        "Commands, citations and lookups": [EACH_TOKEN * (sum(written[:-1]) - words) for *_, written, words in rows],
        "The verdict": [EACH_TOKEN * written[-1] for *_, written, _ in rows],
    }
    rest = mean(took for took, *_ in rows) - sum(map(mean, parts.values()))
    for name, mean_seconds in ({name: mean(own) for name, own in parts.items()} | {"Candor itself": rest}).items():
        print(f"  {name}: {mean_seconds:.2f} s")


if __name__ == "__main__":
    os.environ["OPENAI_API_KEY"] = "stand-in"
    with tempfile.TemporaryDirectory() as folder, PacedModel() as stand_in:
        main(Path(folder), stand_in)
