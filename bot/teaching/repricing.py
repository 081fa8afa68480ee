"""The prices that shoppers have lately been told, and that an import changes. Any of them may have been a typo."""

import re
from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.core.profile import load_profile
from bot.knowledge.catalogue.fields import money
from bot.knowledge.catalogue.versions import label
from bot.teaching import citations
from bot.teaching.citations import Cited
from models.base import now
from models.conversations import Turn
from models.knowledge import Generation, Product
from models.recalls import Cause, Recall

LATELY = timedelta(days=7)


def find(session: Session, before: ColumnElement[bool], after: ColumnElement[bool]) -> dict[Cited, str]:
    """Each such line, with how it would read now. Only a regular price counts, so a sale changes none."""
    replies = citations.sent_replies(session, Turn.created_at > now() - LATELY)
    told = {line for reply in replies for line in reply.lines}
    for recall in session.scalars(select(Recall).filter_by(cause=Cause.REPRICED)):  # Its correction must keep up.
        told.add(Cited(recall.lines[0]["title"], recall.replacement))
    old, new = (_prices(session, generations, {line.title for line in told}) for generations in (before, after))
    lines = {line: _repriced(line.quote, old.get(line.title, {}), new.get(line.title, {})) for line in told}
    return {line: quote for line, quote in lines.items() if quote != line.quote}


def _repriced(quote: str, old: dict[str, str], new: dict[str, str]) -> str:
    """Variants that shared a price may now have several."""
    successors = {was: {new.get(name, was) for name in old if old[name] == was} for was in old.values()}
    changes = {was: " or ".join(sorted(sums)) for was, sums in successors.items() if sums != {was}}
    if not changes:
        return quote
    whole_sum = rf"(?<![\d.,])({'|'.join(map(re.escape, changes))})(?![.,]?\d)"
    return re.sub(whole_sum, lambda match: changes[match[0]], quote)


def _prices(session: Session, generations: ColumnElement[bool], titles: Collection[str]) -> dict[str, dict[str, str]]:
    """By each product's title, and then by its variant, as a reply writes them."""
    currency = load_profile(session).quoted_currency
    products = session.scalars(select(Product).join(Generation).where(generations, Product.title.in_(titles)))
    return {
        product.title: {
            label(each): money(each.price, each.currency or currency)
            for each in product.variants
            if each.price is not None
        }
        for product in products
    }
