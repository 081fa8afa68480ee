from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from bot import runtime
from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.importers.website import read_address
from bot.knowledge.library import import_documents, remove_document
from bot.knowledge.search import Knowledge
from bot.reports.knowledge import documents
from bot.runtime import SHIPPED
from bot.worker.jobs import JobRunner
from bot.worker.sweeps import sweep
from models.base import now
from models.knowledge import Embedding, WebSource
from models.lessons import AnswerStatus, SavedAnswer
from models.people import Agent
from tests.standins.website import Website

PAGE = "<h1>Returns</h1><p>Send it back within 30 days of delivery, in the box that it came in.</p>"


@pytest.fixture
def site(any_db):
    with Website() as standin:
        standin.pages["/returns"] = PAGE
        import_documents(any_db, [read_address(f"{standin.url}/returns")])
        yield standin


@pytest.fixture
def after(any_db, tmp_path):
    def hours_pass(hours):
        with any_db.write() as session:
            then = now() - timedelta(hours=hours)
            session.execute(update(WebSource).values(tried_at=then, fresh_at=then))
        for _ in range(2):
            sweep(any_db, Settings(home=tmp_path))
        JobRunner(any_db, Settings(home=tmp_path)).drain()
        with any_db.read() as session:
            return documents(session)

    return hours_pass


def test_an_address_is_fetched_again_each_day_and_its_changes_are_shown(site, after):
    site.pages["/returns"] = PAGE.replace("30", "45")
    assert after(23)[0].report.changes == []
    (document,) = after(25)
    assert ["30 days" in document.report.changes[0], "45 days" in document.report.changes[1]] == [True, True]
    assert now() - document.fresh_at < timedelta(hours=1)
    assert after(25)[0].id == document.id
    assert len(site.asked) == 3


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((503, b""), "answered 503"),
        ("<p>Back soon.</p>", "lost its text"),
        ("<p>Our site is down for maintenance, and we are sorry for the trouble.</p>", "lost its text"),
    ],
)
def test_a_failed_fetch_keeps_the_old_text_and_says_so(any_db, site, after, page, cause):
    site.pages["/returns"] = page
    (document,) = after(25)
    assert cause in document.error
    assert now() - document.fresh_at > timedelta(days=1)
    assert "30 days" in Knowledge(any_db, SHIPPED).index().sources[0].quote

    site.pages["/returns"] = PAGE
    assert after(25)[0].error is None


def test_a_notice_in_place_of_a_feed_does_not_empty_the_shelf(any_db, site, after):
    site.pages["/feed.csv"] = (200, b"Name,Price\nMug,4", {"Content-Type": "text/csv"})
    import_documents(any_db, [read_address(f"{site.url}/feed.csv")])
    site.pages["/feed.csv"] = "<p>We are closed for stocktaking until Monday.</p>"
    feed = after(25)[0]
    assert (feed.holds, "held is gone" in feed.error) == ("1 product", True)


def test_a_removed_address_is_not_brought_back(any_db, site, after):
    remove_document(any_db, f"{site.url}/returns")
    assert after(25) == []


def test_an_import_embeds_only_its_new_text_and_prunes_the_old(db, monkeypatch):
    with db.write() as session:
        answer = {"question": "Do you wrap?", "text": "We do.", "status": AnswerStatus.APPROVED}
        session.add(SavedAnswer(**answer, author=Agent(name="Mia")))
    import_documents(db, [read("a.md", b"We ship daily. We pack with care.")])
    embedder, embedded = runtime.embedder(), []
    embed = embedder.embed
    monkeypatch.setattr(embedder, "embed", lambda texts: embedded.extend(texts) or embed(texts))

    import_documents(db, [read("a.md", b"We ship weekly. We pack with care.")])
    Knowledge(db, SHIPPED).lessons()

    assert embedded == ["A: We ship weekly."]
    with db.read() as session:
        assert session.scalar(select(func.count()).select_from(Embedding).filter_by(model=embedder.id)) == 3
