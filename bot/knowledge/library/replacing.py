"""Which earlier document an import replaces, and whether that would lose what the manager means to keep."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.core.text import counted
from bot.knowledge.importers import articles
from bot.knowledge.library import stored
from bot.knowledge.library.import_reports import fingerprints
from bot.knowledge.records import Document, PageRecord, Unconfirmed
from bot.locales import chat
from models.knowledge import Generation

COPY = re.compile(r" ?\(\d{1,3}\)(?=\.\w+$)")
"""A browser saves the next download of products.csv as "products (1).csv"."""
IN_PARTS = (articles.ARTICLES.name, articles.QUESTIONS.name, articles.MACROS)
"""A help desk exports these a page at a time, each under the same name."""
HALF = 0.5
STUB = 0.25
"""With less of its text than this, a page is more likely a notice of maintenance than a new policy."""
NOTICE = re.compile(r"(back|coming) (soon|shortly)|maintenance|under construction|again later", re.I)
LONGEST_NOTICE = 300
KEPT = "has lost its text, so the earlier text is kept"


def named(session: Session, document: Document) -> Document:
    """Under the name of the document that it replaces."""
    name = COPY.sub("", document.name)
    if document.fetched:
        return document
    if document.format not in IN_PARTS:
        return replace(document, name=name)
    own = fingerprints(document).keys()
    live = session.scalars(select(Generation.document).where(Generation.live).order_by(Generation.id.desc()))
    for other in [each for each in live if COPY.sub("", each) == name]:
        held = stored.fingerprints(session, other).keys()
        if len(own & held) > HALF * min(len(own), len(held)):
            return replace(document, name=other)
    return document


def checked(db: Database, documents: Sequence[Document]) -> list[Document]:
    """The documents as they can be imported with no question asked. If there is one to ask, raises Unconfirmed."""
    with db.read() as session:
        whole = [with_lost_pages(session, named(session, document)) for document in documents]
        doubts = [f"{each.name}: {doubt}." for each in whole if (doubt := each.doubt or loss(session, each, HALF))]
    if doubts:
        raise Unconfirmed(" ".join(doubts))
    return whole


def with_lost_pages(session: Session, document: Document) -> Document:
    """A page of a website that is down, or says only "Back soon", keeps the text that it had."""
    if not document.fetched or document.is_left_out:
        return document
    fetched = {page.url: page for page in document.pages}
    earlier = [page for page in stored.pages(session, document.name) if page.title != chat.SHOP_DETAILS]
    lost = {
        page.url: page
        for page in earlier
        if page.url in document.unread or (page.url in fetched and _is_a_stub(fetched[page.url], page))
    }
    pages = [page for page in document.pages if page.url not in lost or page.title == chat.SHOP_DETAILS]
    notes = [f"{url} {KEPT}." for url in lost]
    return replace(document, pages=[*pages, *lost.values()], notes=[*notes, *document.notes])


def loss(session: Session, document: Document, least_left: float) -> str:
    """What it would remove, if less than the share `least_left` would stay. Drafts are removed on purpose."""
    if document.is_left_out:
        return ""
    before = stored.fingerprints(session, document.name).keys()
    after = {*fingerprints(document), *(f"product {handle}" for handle in document.withdrawn)}
    held, gone = (Counter(name.partition(" ")[0] for name in names) for names in (before, before - after))
    if held["page"] == 1:  # It may have a new title, so its length says more.
        del held["page"]
        if _length(document.pages) < least_left * _length(stored.pages(session, document.name)):
            return "it would remove most of the text that it replaces"
    for kind, count in held.items():
        if count - gone[kind] < least_left * count:
            return f"it would remove {gone[kind]:,} of the {counted(count, kind)} that it replaces"
    return ""


def _is_a_stub(page: PageRecord, earlier: PageRecord) -> bool:
    share = _length([page]) / _length([earlier])
    shares_nothing = {line.text for line in page.lines}.isdisjoint(line.text for line in earlier.lines)
    is_a_notice = _length([page]) < LONGEST_NOTICE and any(NOTICE.search(line.text) for line in page.lines)
    return share < STUB or (shares_nothing and (share < HALF or is_a_notice))


def _length(pages: Sequence[PageRecord]) -> int:
    return sum(len(line.text) for page in pages for line in page.lines)
