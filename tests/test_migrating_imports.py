"""What schema 0015 stored of an import is brought up to today's rules."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.cli.backups import restore
from bot.core.profile import load_profile
from bot.jobs import spending
from bot.knowledge.search import Knowledge
from bot.reports.knowledge import extra_fields
from bot.runtime import SHIPPED
from models.base import now
from models.lessons import SavedReply

RELEASE = Path(__file__).parent / "releases" / "schema-0015.sql"
PAGES_IN_RUPEES = "UPDATE orders SET currency = ''; UPDATE passages SET text = replace(text, '$', '₹');"


@pytest.fixture
def upgraded(db, tmp_path):
    def run(changes=""):
        with closing(sqlite3.connect(file := tmp_path / "released.db")) as connection:
            connection.executescript(RELEASE.read_text("utf-8") + changes)
        restore(file, db, tmp_path)
        return db

    return run


def quotes(db):
    return [source.quote for source in Knowledge(db, SHIPPED).index().sources]


def test_a_stored_row_gets_its_cells(upgraded):
    rows = [source.cells for source in Knowledge(upgraded(), SHIPPED).index().sources if source.cells]
    assert (("Country", "Canada"), ("Shipping rate", "$19")) in rows


SET_BY_A_MANAGER = """INSERT INTO setting_changes ("before", "after", created_at)
VALUES ('{"currency": "EUR"}', '{"currency": "USD"}', '2026-12-30 10:00:00');"""


@pytest.mark.parametrize(
    ("changes", "own", "quoted"),
    [
        ("", "", "USD"),
        (PAGES_IN_RUPEES, "", "INR"),
        ("UPDATE orders SET currency = ''; DELETE FROM passages;", "", ""),
        (PAGES_IN_RUPEES + SET_BY_A_MANAGER, "USD", "USD"),
        ("UPDATE settings SET value = replace(value, 'USD', 'EUR');", "EUR", "EUR"),
    ],
)
def test_a_currency_stays_if_a_manager_set_it_and_is_otherwise_worked_out(upgraded, changes, own, quoted):
    with upgraded(changes).read() as session:
        assert (load_profile(session).currency, load_profile(session).quoted_currency) == (own, quoted)


def test_a_stored_macro_becomes_a_saved_reply(upgraded):
    db = upgraded("UPDATE generations SET document = 'macros.json' WHERE document = 'articles.json';")
    with db.read() as session:
        assert session.scalars(select(SavedReply.text).filter_by(title="Lost parcel")).one() == "Take 20% off."
    assert "Take 20% off." not in quotes(db)


def test_a_stored_article_stays_one(upgraded):
    assert "Take 20% off." in quotes(upgraded())


def test_a_field_that_was_quoted_before_fields_were_private_is_private_now(upgraded):
    db = upgraded(
        """UPDATE generations SET report = NULL;
        UPDATE products SET attributes = '{"Material": "Stoneware", "Factory": "Acme"}', extras = '{}';
        INSERT INTO passages (generation_id, product, title, url, heading, text)
        SELECT generation_id, handle, title, '', '', 'Factory: Acme' FROM products;"""
    )
    assert ("Material: Stoneware" in quotes(db), "Factory: Acme" in quotes(db)) == (True, False)
    with db.read() as session:
        assert extra_fields(session) == {"Factory": "Acme"}


@pytest.mark.parametrize(
    ("stored", "change", "days"),
    [(30, None, None), (60, None, 60), (30, '{"return_days": 14}\', \'{"return_days": 30}', 30)],
)
def test_a_window_of_30_days_stays_only_if_a_manager_chose_it(upgraded, stored, change, days):
    sql = f"UPDATE settings SET value = json_set(value, '$.return_days', {stored}) WHERE name = 'profile';"
    if change:
        sql += f"""INSERT INTO setting_changes ("before", "after", created_at) VALUES ('{change}', '2026-12-01');"""
    with upgraded(sql).read() as session:
        assert load_profile(session).return_days == days


def test_what_was_spent_today_still_counts(upgraded):
    spent = f"""INSERT INTO settings VALUES ('spending', '{{"day": "{now().date()}", "dollars": 1.5}}');"""
    with upgraded(spent).read() as session:
        assert spending.today(session) == 1.5
