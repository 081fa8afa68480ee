"""Time every page of the dashboard on PostgreSQL, with the demo's history and then with a million turns in a year.

python -m benchmarks.dashboard
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from sqlalchemy import func, select, text

from bot.cli.demo import load_demo_shop
from bot.cli.samples import DAYS, replay_history
from bot.core.database import Database
from bot.core.settings import Settings
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED
from bot.teaching import gaps
from models import Base
from models.base import Moment
from models.conversations import Turn
from tests import programs
from tests.clients import Staff, serving

TURNS = 1_000_000
TABLES = ("conversations", "messages", "turns", "handoffs", "scored_drafts", "labels", "unanswered", "approvals")
PAGES = ("", "/team", "/trust", "/review", "/review/thumbs", "/gaps", "/controls", "/inbox", "/conversations")
PAGES += (f"/conversations/{0:024x}", "/figures.csv")
SEARCHES = ({"q": "kettle"}, {"q": "no such words"}, {"reason": "Refund request"}, {"handoff": "late"}, {"page": 200})


def multiply(db: Database) -> None:
    """Copy the history, each copy some whole periods earlier, and store the rows in order of time as a shop would."""
    with db.write() as session:
        copies = TURNS // session.scalar(select(func.count()).select_from(Turn))
        session.execute(text("SET LOCAL session_replication_role = replica; SET LOCAL work_mem = '512MB'"))
        for table in (Base.metadata.tables[name] for name in TABLES):
            names = [f'"{column.name}"' for column in table.columns]
            values = [_copied(column, name) for column, name in zip(table.columns, names, strict=True)]
            rows = f"SELECT {', '.join(values)} FROM {table.name}, generate_series(1, {copies}) AS n"
            order = names.index('"created_at"') + 1
            session.execute(text(f"INSERT INTO {table.name} ({', '.join(names)}) {rows} ORDER BY {order}"))
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.execute(text("VACUUM ANALYZE"))


def _copied(column, name: str) -> str:
    if isinstance(column.type, Moment):
        return f"{name} - n % 6 * interval '{DAYS} days' - n * interval '7 seconds'"
    if column.name == "is_sample":
        return "false"
    if column.name not in ("id", "conversation_id", "conversation", "key", "turn_id", "draft_id"):
        return name
    return f"{name} + n * 2000" if column.type.python_type is int else f"to_hex(n) || {name}"


def timed(manager: Staff, days: int) -> dict[str, float]:
    def seconds(path: str, query: dict[str, object]) -> float:
        start = time.perf_counter()
        manager.get(path, days=days, **query).raise_for_status()
        return time.perf_counter() - start

    pages = [*((path, {}) for path in PAGES), *(("/conversations", query) for query in SEARCHES)]
    return {f"/admin{path} {query or ''}": median(seconds(path, query) for _ in range(5)) for path, query in pages}


def main() -> None:
    with programs.postgres() as server, tempfile.TemporaryDirectory() as home:
        db = Database(url := programs.new_database(server))
        db.migrate()
        load_demo_shop(db)
        with db.write() as session:
            replay_history(session)
        gaps.group(db, Knowledge(db, SHIPPED))
        with serving(db, Settings(home=Path(home), database_url=url)) as address:
            manager = Staff(db, address)
            small = timed(manager, 30)
            multiply(db)
            large = {days: timed(manager, days) for days in (30, 90)}
        print(f"{'Median of five, in ms':60} {'demo':>6} {'30 d':>6} {'ratio':>6} {'90 d':>6}")
        for name, base in small.items():
            month, quarter = large[30][name], large[90][name]
            print(f"{name:60} {base * 1000:6.0f} {month * 1000:6.0f} {month / base:6.1f} {quarter * 1000:6.0f}")


if __name__ == "__main__":
    main()
