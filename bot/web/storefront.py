"""The demo shop's own website, which stands in for a merchant's. It exists only in the demo."""

from typing import Any

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, RedirectResponse
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot import demo
from bot.core.profile import load_profile
from bot.knowledge.catalogue import fields
from bot.web.pages import render
from bot.web.site import ThisSite
from models.knowledge import Generation, Passage, Product, Stock

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(site: ThisSite) -> Response:
    with site.db.read() as session:
        if not load_profile(session).is_demo:
            return RedirectResponse("/admin")
        products = session.scalars(
            select(Product).join(Generation).where(Generation.live).order_by(Product.id).limit(60)
        )
        return _page(session, "home", tour=demo.TOUR, tiles=[_tile(product) for product in products])


@router.get("/products/{handle}")
def product_page(handle: str, site: ThisSite) -> Response:
    with site.db.read() as session:
        if not handle.isprintable() or not (product := fields.live_product(session, handle)):
            raise HTTPException(404)
        own = (Passage.generation_id == product.generation_id, Passage.product == handle)
        lines = session.scalars(select(Passage.text).where(*own).order_by(Passage.id)).all()
        return _page(session, "product", tile=_tile(product), lines=lines, handle=handle)


@router.get("/pages/{slug}")
def policy_page(slug: str, site: ThisSite) -> Response:
    if slug not in demo.PAGES:
        raise HTTPException(404)
    with site.db.read() as session:
        return _page(session, "page", content=demo.page(slug))


@router.get("/demo/products.svg")
def pictures() -> Response:
    return FileResponse(demo.PICTURES)


def _page(session: Session, template: str, handle: str = "", **values: Any) -> Response:
    profile = load_profile(session)
    if not profile.is_demo:
        raise HTTPException(404)
    return render(f"storefront/{template}.html", shop=profile.name, pages=demo.PAGES, handle=handle, **values)


def _tile(product: Product) -> dict[str, Any]:
    return {
        "product": product,
        "price": fields.price_tag(product, "USD"),
        "sold_out": all(variant.stock is Stock.SOLD_OUT for variant in product.variants),
    }
