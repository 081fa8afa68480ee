"""A round's draws, from a file of questions, and to and from a sheet."""

import random
from collections import Counter
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.conversations.reasons import Reason
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.core.settings import Settings
from bot.evaluation.audition import prepare
from bot.evaluation.trials import Asked
from bot.knowledge.importers import read_bytes
from bot.knowledge.importers.decoding import decode
from bot.knowledge.importers.table import Layout, read_csv
from bot.knowledge.vectors import digest
from bot.reports.sheets import as_csv
from bot.trust import rounds
from bot.turn.scored_drafts import as_row
from bot.turn.shop import Shop
from models.trust import Origin, Round, ScoredDraft

SHEET = Layout("labels", {"id": "id", "right": "right"}, required=("id", "right"))
VERDICTS = dict.fromkeys(["yes", "y", "right", "true", "1"], True) | dict.fromkeys(
    ["no", "n", "wrong", "false", "0"], False
)


def draw_from_file(questions: list[Asked], planned: Round, db: Database, settings: Settings) -> list[ScoredDraft]:
    """Ask the questions in random order, until enough of them have given a draft that the round could send."""
    with db.read() as session:
        # The calibrator has been fitted on what earlier rounds drew, so those questions can prove nothing.
        used = set(session.scalars(select(ScoredDraft.conversation).where(ScoredDraft.turn_id.is_(None))))
    fresh = [(key, asked) for key, asked in _keyed(questions).items() if key not in used]
    if len(fresh) < planned.size:
        raise _too_few(planned, f"has {len(fresh)} questions that no earlier round drew")
    shop, drawn = Shop(db, settings), []
    prepare(shop)
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Drawing", total=planned.size)
        for key, asked in random.SystemRandom().sample(fresh, len(fresh)):
            reply = asked.reply_from(shop)
            if reply.reason in (Reason.MODEL_FAILED, Reason.TURN_FAILED):
                raise CandorError("The model or the turn failed, as the log above says. No round was opened.")
            if draft := rounds.pick(planned, [as_row(each, shop, key) for each in reply.drafts]):
                drawn.append(draft)
                bar.advance(task)
            if len(drawn) == planned.size:
                return drawn
    raise _too_few(planned, f"gave {len(drawn)} drafts that are sure enough to test")


def sheet_of_draws(session: Session) -> bytes:
    rows = [
        (
            draft.id,
            {True: "yes", False: "no", None: ""}[draft.verdict(Origin.ROUND)],
            "\n".join(draft.context),
            draft.question,
            draft.text,
            "\n".join(f"{source['title']}: {source['quote']}" for source in draft.sources),
        )
        for draft in rounds.draws(session, rounds.labelling(session))
        if not draft.is_erased
    ]
    return as_csv([("id", "right", "context", "question", "draft", "sources"), *rows])


def read_verdicts(file: Path) -> dict[int, bool]:
    table = read_csv(file.name, decode(file.name, read_bytes(file)), [SHEET])
    if table is None:
        raise CandorError(f'{file.name}: it needs the columns "id" and "right", as `candor calibrate export` writes.')
    verdicts: dict[int, bool] = {}
    for row in (row for row in table.rows if row["right"]):
        if not row["id"].isdecimal():
            raise row.refuse(f'"{row["id"]}" is not a draft\'s id.')
        if (verdict := VERDICTS.get(row["right"].lower())) is None:
            raise row.refuse(f'write yes or no under "right", not "{row["right"]}".')
        if verdicts.setdefault(int(row["id"]), verdict) != verdict:
            raise row.refuse(f"draft {row['id']} is marked both right and wrong.")
    return verdicts


def _keyed(questions: list[Asked]) -> dict[str, Asked]:
    """Each line is a conversation of its own. A question that many shoppers asked counts as often."""
    times: Counter[str] = Counter()
    keyed = {}
    for asked in questions:
        said = repr((asked.message, asked.page, asked.history))
        times[said] += 1
        keyed[digest(f"{said} {times[said]}")] = asked
    return keyed


def _too_few(planned: Round, what: str) -> CandorError:
    return CandorError(f"{planned.file} {what}, and the round needs {planned.size}. Add questions, or lower --size.")
