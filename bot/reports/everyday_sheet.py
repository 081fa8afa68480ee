"""The walk through the everyday questions, as a spreadsheet."""

from sqlalchemy.orm import Session

from bot.core.errors import CandorError
from bot.core.text import numbers, words
from bot.knowledge import terms
from bot.knowledge.importers import ZIP, workbooks
from bot.knowledge.importers.decoding import decode
from bot.knowledge.importers.table import Layout, Row, read_csv, table_of
from bot.knowledge.search import Knowledge
from bot.reports import walk
from bot.reports.sheets import as_csv, as_typed
from bot.reports.walk import Offer
from bot.teaching import everyday
from bot.teaching.everyday import Approved, Withheld
from models.people import Agent

COLUMNS = ("question", "answer", "decision", "figure", "if not offered", "state", "source", "id", "version")
LAYOUT = Layout("Everyday answers", {name: name for name in COLUMNS}, ("id", "answer", "decision"))
APPROVE = {"approve", "approved", "edit", "edited", "ok", "yes"}
NOT_OFFERED = {"not offered", " ".join(words("we don't offer that"))}
TO_THE_TEAM = {"team", "leave it to the team", "reject"}
DECISIONS = '"approve", "not offered" or "team"'
LARGEST = 1024 * 1024


def write(knowledge: Knowledge) -> bytes:
    return as_csv([COLUMNS, *map(_cells, walk.entries(knowledge))])


def apply(name: str, data: bytes, knowledge: Knowledge, agent: Agent | None) -> int:
    """Every row's decision or, on any error, none. Returns how many there were."""
    entries = {entry.everyday.subject: entry for entry in walk.entries(knowledge)}
    verdicts: dict[str, tuple[Row, Approved | Withheld]] = {}
    for row in _rows(name, data):
        if not (entry := entries.get(row["id"].lower())):
            raise row.refuse(
                f'no everyday question has the id "{row["id"]}". Add your own questions at /admin/answers.'
            )
        if verdict := _verdict(row, entry, knowledge):
            if verdict.subject in verdicts and verdicts[verdict.subject][1] != verdict:
                raise row.refuse("an earlier row gives this question another answer.")
            verdicts[verdict.subject] = (row, verdict)
    with knowledge.db.write() as session:
        # The return policy is held against the window, so that is set first.
        for row, verdict in sorted(verdicts.values(), key=lambda pair: pair[1].subject not in terms.SETTING_OF):
            _decide(session, row, verdict, agent)
    return len(verdicts)


def _cells(entry: Offer) -> tuple[str, ...]:
    lines = [*entry.sources, *filter(None, [entry.rival])]
    source = "\n".join(f"{line.title}: {line.quote}" for line in lines)
    everyday = entry.everyday
    to_fill_in = (entry.text, "", entry.figure)
    return everyday.question, *to_fill_in, everyday.not_offered, entry.state, source, everyday.subject, entry.version


def _rows(name: str, data: bytes) -> list[Row]:
    if len(data) > LARGEST:
        raise CandorError(f"{name} is over 1 MB, so it is not the sheet of everyday answers.")
    if data.startswith(ZIP):
        tables = (table_of(title, rows, [LAYOUT]) for title, rows in workbooks.sheets_of(name, data).items())
        table = next(filter(None, tables), None)
    else:
        table = read_csv(name, decode(name, data), [LAYOUT])
    if not table:
        raise CandorError(f"{name} lacks the columns id, answer and decision. Start from the sheet that Candor wrote.")
    return table.rows


def _verdict(row: Row, entry: Offer, knowledge: Knowledge) -> Approved | Withheld | None:
    """An answer that was edited needs no decision beside it."""
    decision, text, version = " ".join(words(row["decision"])), as_typed(row["answer"]), row["version"] or entry.version
    if decision in TO_THE_TEAM:
        return walk.withholding(entry, knowledge)
    if decision in NOT_OFFERED:
        if not (text := entry.everyday.not_offered):
            raise row.refuse('every shop has some answer to this question. Write yours, or write "team".')
    elif decision and decision not in APPROVE:
        raise row.refuse(f'the decision is "{row["decision"]}". Write {DECISIONS}, or leave it empty.')
    elif not decision and (not text or version.startswith(walk.version_of(text))):
        if version != entry.version or _is_the_same_figure(row["figure"], entry.figure):
            return None
    elif _has_lost_characters(text, entry.text):
        if not decision:
            return None
        text = entry.text
    try:
        return walk.verdict_on(entry, text, row["figure"], version, knowledge)
    except CandorError as refusal:
        raise row.refuse(f"{refusal} Download the sheet again.") from refusal


def _is_the_same_figure(given: str, shown: str) -> bool:
    """A spreadsheet writes 7.50 as 7.5."""
    return not given or (bool(numbers(given)) and numbers(given) == numbers(shown))


def _has_lost_characters(given: str, shown: str) -> bool:
    """Excel's plain CSV has a "?" for each character that its encoding lacks, such as "₹"."""
    return given != shown and _in_ascii(given) == _in_ascii(shown) and given.count("?") > shown.count("?")


def _in_ascii(text: str) -> list[str]:
    return text.encode("ascii", "ignore").decode().replace("?", "").split()


def _decide(session: Session, row: Row, verdict: Approved | Withheld, agent: Agent | None) -> None:
    try:
        everyday.decide(session, verdict, agent)
    except CandorError as refusal:
        raise row.refuse(str(refusal)) from refusal
