"""Record what the pipeline makes of some made-up conversations, for the demo's sample history.

python -m benchmarks.record_demo
"""

import json
import tempfile
import tomllib
from pathlib import Path

from bot import demo
from bot.cli.demo import load_demo_shop
from bot.cli.questions import read_questions
from bot.core.database import Database
from bot.core.settings import Settings
from bot.evaluation.trials import Asked
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop

DATA = Path(__file__).parent / "data"


def record(shop: Shop, asked: Asked, then: list[str], weight: int, reply: str) -> dict[str, object]:
    turns, chat, request = [], OfflineChat(shop), None
    for message in (asked.message, *then):
        made = chat.say(message, asked.page)
        draft = made.attempt
        turn = {
            "decision": made.decision,
            "reasons": [made.reason],
            "intent": made.tag.intent,
            "risk": made.tag.risk,
            "product": made.product,
            "confidence": round(draft.confidence, 3),
            "draft": draft.text or None,
            "sources": made.cited(),
            "signals": {name: value and round(value, 3) for name, value in draft.signals.items()},
        }
        is_right = asked.is_answered_by(draft.text)
        turns.append(
            {"said": message, "text": made.text, "sendable": draft.sendable, "is_right": is_right, "turn": turn}
        )
        reply = reply or (draft.text if is_right else "")
        if made.proposal:
            kept = ("kind", "action", "order_name", "identity", "items", "reason", "amount", "currency")
            request = {name: getattr(made.proposal.approval, name) for name in kept}
    return {"weight": weight, "page": asked.page, "turns": turns, "reply": reply, "request": request}


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        db = Database((settings := Settings(home=Path(home), audit_share=0)).database)
        db.migrate()
        load_demo_shop(db)
        shop = Shop(db, settings)
        questions = read_questions(DATA / "demo-questions.jsonl", labelled=True)
        questions = [each for each in questions if each.evidence and not each.history]
        recorded = [record(shop, asked, [], 2, "") for asked in questions]
        for story in tomllib.loads((DATA / "demo-stories.toml").read_text("utf-8"))["story"]:
            for opening in story["asks"]:
                recorded.append(record(shop, Asked(opening), story.get("then", []), story["weight"], story["reply"]))
    demo.HISTORY.write_text("".join(json.dumps(each, separators=(",", ":"), default=str) + "\n" for each in recorded))


if __name__ == "__main__":
    main()
