"""Mail each shopper once, when the catalogue says that what they wait for is back."""

from collections.abc import Sequence
from datetime import timedelta
from urllib.parse import urljoin

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.core.database import take_lock
from bot.core.profile import load_profile
from bot.core.text import is_link
from bot.jobs import outbox
from bot.knowledge.catalogue import fields
from bot.knowledge.catalogue.versions import label
from bot.locales import forms
from models.base import now
from models.handoffs import JobKind
from models.knowledge import Generation, Product, Stock
from models.stock_alerts import StockAlert

LIFE = timedelta(days=180)
AT_ONCE = 200
ALERTS_LOCK = 0xA1E7


def keep(session: Session, email: str, product: str, versions: Sequence[str]) -> None:
    """A shopper who asks again for the same product still gets one mail."""
    take_lock(session, ALERTS_LOCK)
    earlier = session.get(StockAlert, (email.lower(), product))
    wanted = list(dict.fromkeys([*(earlier.versions if earlier else ()), *versions]))
    session.merge(StockAlert(email=email.lower(), product=product, versions=wanted, generation=0, created_at=now()))


def cancel(session: Session, email: str, product: str) -> None:
    session.execute(delete(StockAlert).filter_by(email=email.lower(), product=product))


def forget_old_ones(session: Session) -> None:
    session.execute(delete(StockAlert).where(StockAlert.created_at < now() - LIFE))


def to_check(session: Session) -> Sequence[StockAlert]:
    """Some of those whose product has been imported since they were last checked."""
    live = select(func.max(Product.generation_id)).join(Generation).where(Generation.live)
    newest = live.where(Product.handle == StockAlert.product).scalar_subquery()
    return session.scalars(select(StockAlert).where(newest != StockAlert.generation).limit(AT_ONCE)).all()


def check(session: Session, storefront: str) -> None:
    """An alert is deleted in the transaction that queues its mail."""
    take_lock(session, ALERTS_LOCK)
    alerts, shop = to_check(session), load_profile(session).name
    products = {each.handle: each for each in fields.live_products(session, [alert.product for alert in alerts])}
    for alert in (each for each in alerts if each.product in products):
        product = products[alert.product]
        alert.generation = product.generation_id
        in_stock = [each for each in product.variants if each.stock is Stock.IN_STOCK]
        if back := [each for each in in_stock if label(each) in alert.versions]:
            what = forms.named(product.title, [label(each) for each in back if each.options])
            link = urljoin(storefront, product.url) if product.url else ""
            subject, text = forms.back_in_stock(shop, what, link if is_link(link) else "")
            outbox.add(session, JobKind.MAIL, None, outbox.CAN_WAIT, to=alert.email, subject=subject, text=text)
            session.delete(alert)
