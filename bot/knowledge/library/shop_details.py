"""What an import shows about the shop itself. It never overrides what a manager has set."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.profile import PROFILE_LOCK, Profile, change_profile, changed, load_profile, save_profile
from bot.knowledge.importers import currencies
from bot.knowledge.records import Document
from models.knowledge import Generation, Passage, Product, Variant
from models.orders import Order


def update(session: Session, documents: Sequence[Document] = ()) -> None:
    """In the transaction that changes what is live."""
    found = _currency(session)
    take_lock(session, PROFILE_LOCK)
    profile = load_profile(session)
    if found != profile.found_currency:
        save_profile(session, changed(profile, found_currency=found))
    name = next((document.shop_name for document in documents if document.shop_name), "")
    if name and profile.name == Profile().name:
        change_profile(session, name=name)


def _currency(session: Session) -> str:
    priced = select(Variant.currency, func.count()).join(Product).join(Generation).where(Generation.live)
    counts = session.execute(priced.where(Variant.price.is_not(None)).group_by(Variant.currency))
    of_sites = session.scalars(select(Generation.currency).where(Generation.live, Generation.currency != "")).all()
    of_orders = select(Order.currency).join(Generation).where(Generation.live, Order.currency != "").limit(1000)
    texts = select(Passage.text).join(Generation).where(Generation.live, Passage.product.is_(None)).limit(20_000)
    of_prices = Counter({currency or "": count for currency, count in counts})
    return currencies.worked_out(of_prices, of_sites or session.scalars(of_orders).all(), session.scalars(texts).all())
