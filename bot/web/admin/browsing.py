"""Browse what was imported, correct a line, and try a question."""

from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from bot.conversations.masking import mask
from bot.evaluation.rehearsals.changes import NewWording
from bot.knowledge.catalogue import fields
from bot.knowledge.sources import from_passage
from bot.reports import knowledge
from bot.teaching import review
from bot.turn import pipeline
from bot.turn.inquiry import Inquiry
from bot.web.admin.access import AsManager, Denied, see
from bot.web.admin.forms import PAGE, PageNumber, Pressed, RowId, Searched, Typed
from bot.web.admin.rehearsals import rehearse
from models.knowledge import Generation, Passage

router = APIRouter()


@router.get("/knowledge/browse")
def browse(visit: AsManager, q: Searched = "", document: Searched = "", page: PageNumber = 1) -> Response:
    with visit.site.db.read() as session:
        found = knowledge.entries(session, q.strip(), document, PAGE + 1, (page - 1) * PAGE)
    return visit.page("browse", entries=found[:PAGE], q=q, document=document, page=page, has_more=len(found) > PAGE)


@router.get("/knowledge/entry")
def entry(visit: AsManager, document: Searched = "", title: Searched = "", product: Searched = "") -> Response:
    shown = knowledge.KnowledgeEntry(title, product or None, document)
    with visit.site.db.read() as session:
        lines, listing = knowledge.lines(session, shown), fields.live_product(session, product)
    if not (lines or listing):
        raise Denied(404, "That is no longer among the imported products and pages.")
    return visit.page("entry", entry=shown, lines=lines, product=listing, price=fields.current_price)


@router.post("/knowledge/lines/{line}/{change}")
def correct(
    visit: AsManager,
    line: RowId,
    change: Literal["reword", "hide", "restore"],
    text: Typed = "",
    rehearses: Pressed = False,
) -> Response:
    db = visit.site.db
    with db.read() as session:
        if not (passage := session.get(Passage, line)):
            raise Denied(409, "That page was imported again meanwhile. Go back and reload it.")
        source = from_passage(passage)
        place = {"document": session.get_one(Generation, passage.generation_id).document, "title": source.title}
    wording = {"reword": text, "hide": None, "restore": source.quote}[change]
    correction = NewWording(source=source, text=wording)
    if rehearses:
        return rehearse(visit, correction)
    doubts = correction.doubts(visit.site.shop)
    with db.write() as session:
        recall = correction.apply(session, visit.agent)
        review.flag(session, doubts)
    if recall:
        return see(f"/recalls/{recall.id}")
    return see(f"/knowledge/entry?{urlencode(place | {'product': source.product or ''})}#line-{line}")


@router.get("/try")
def try_a_question(visit: AsManager, q: Searched = "", product: Searched = "") -> Response:
    shop, reply, found = visit.site.shop, None, []
    is_shadowed = shop.profile().shadow_percent == 100
    if message := mask(q.strip()):
        reply = pipeline.respond(Inquiry(message, product.strip() or None, is_shadowed=is_shadowed), shop)
        found = shop.knowledge.search(shop.knowledge.understand(message, product.strip() or None))
    with visit.site.db.read() as session:
        products = knowledge.product_titles(session)
    return visit.page("try", q=q, product=product, products=products, reply=reply, found=found)
