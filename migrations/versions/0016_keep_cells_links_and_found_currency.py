"""Keep tables as cells, links, macros as saved replies, and a currency only where something says it"""

import re
from collections import Counter, defaultdict

import sqlalchemy as sa
from alembic import op

from bot.knowledge.importers.currencies import worked_out

revision = "0016"
down_revision = "0015"

generations = sa.table(
    "generations",
    *map(sa.column, ("id", "document", "format", "live", "created_at")),
    sa.column("report", sa.JSON),
    sa.column("fingerprints", sa.JSON),
)
passages = sa.table(
    "passages", *map(sa.column, ("id", "generation_id", "product", "title", "url", "text")), sa.column("cells", sa.JSON)
)
products = sa.table(
    "products",
    *map(sa.column, ("id", "generation_id", "handle")),
    sa.column("attributes", sa.JSON),
    sa.column("extras", sa.JSON),
)
variants = sa.table("variants", *map(sa.column, ("product_id", "price", "currency")))
orders = sa.table("orders", *map(sa.column, ("generation_id", "currency")))
replies = sa.table("saved_replies", *map(sa.column, ("title", "text", "document")))
settings = sa.table("settings", sa.column("name"), sa.column("value", sa.JSON))
changes = sa.table("setting_changes", sa.column("after", sa.JSON))
LIVE = sa.select(generations.c.id).where(generations.c.live)

FILE_OF_MACROS = re.compile(r"(?<![a-z])macros?(?![a-z])|(canned|saved).?(repl|resp|answer)", re.I)
WITH_EXTRA_FIELDS = ("Shopify", "Magento", "product spreadsheet")
KNOWN_FACTS = frozenset(
    """material materials fabric lining composition ingredients allergens weight dimensions length width height depth
    diameter capacity volume care careinstructions careguide washing washinginstructions warranty guarantee origin
    countryoforigin countryofmanufacture madein features fit finish scent flavor flavour power voltage battery
    batterylife compatibility compatible compatiblewith contents includes specs specifications age agerange model
    condition pattern style color colour size gender activity climate""".split()
)


def upgrade() -> None:
    op.add_column("generations", sa.Column("currency", sa.Text(), nullable=False, server_default=""))
    op.add_column("passages", sa.Column("cells", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("passages", sa.Column("links", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("web_sources", sa.Column("includes", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("uploads", sa.Column("includes", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("uploads", sa.Column("is_unconfirmed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("saved_replies", sa.Column("document", sa.Text(), nullable=True))
    connection = op.get_bind()
    _find_cells(connection)
    _move_macros(connection)
    _make_extra_fields_private(connection)
    _forget_the_default_currency(connection)


def _find_cells(connection: sa.Connection) -> None:
    """A row was stored only as "Country: Peru; Price: $9"."""
    for passage in connection.execute(sa.select(passages).where(passages.c.text.like("%: %; %: %"))).all():
        cells = re.findall(r"(?:^|(?<=; ))([^:;]+): ([^;]+)(?:; |$)", passage.text)
        if len(cells) > 1 and "; ".join(map(": ".join, cells)) == passage.text:
            connection.execute(passages.update().where(passages.c.id == passage.id).values(cells=cells))


def _move_macros(connection: sa.Connection) -> None:
    """Only its file's name or its address tells a stored macro from an article."""
    titles = {title.casefold() for title in connection.scalars(sa.select(replies.c.title))}
    exports = sa.select(generations).where(generations.c.live, generations.c.format == "articles or macros")
    for export in connection.execute(exports).all():
        own = passages.c.generation_id == export.id
        lines = connection.execute(sa.select(passages).where(own).order_by(passages.c.id)).all()
        if not (FILE_OF_MACROS.search(export.document) or all("/macros/" in line.url for line in lines)):
            continue
        macros: dict[str, list[str]] = defaultdict(list)
        for line in lines:
            macros[line.title[-64:]].append(line.text)
        for title, texts in macros.items():
            free = f"{title} (imported)" if title.casefold() in titles else title
            connection.execute(replies.insert().values(title=free, text=" ".join(texts), document=export.document))
        connection.execute(passages.delete().where(own))
        held = {f"macro {title}": "" for title in macros}
        connection.execute(generations.update().filter_by(id=export.id).values(format="macros", fingerprints=held))


def _make_extra_fields_private(connection: sa.Connection) -> None:
    """Before schema 0011, which brought reports, an import quoted every extra field."""
    for catalogue in connection.execute(sa.select(generations).where(generations.c.live)).all():
        if catalogue.report or not any(name in catalogue.format for name in WITH_EXTRA_FIELDS):
            continue
        for product in connection.execute(sa.select(products).filter_by(generation_id=catalogue.id)).all():
            extras = {name: value for name, value in product.attributes.items() if _key(name) not in KNOWN_FACTS}
            if extras:
                facts = {name: value for name, value in product.attributes.items() if name not in extras}
                connection.execute(products.update().filter_by(id=product.id).values(attributes=facts, extras=extras))
                quoting = sa.or_(*(passages.c.text.startswith(f"{name}: ", autoescape=True) for name in extras))
                own = passages.delete().filter_by(generation_id=catalogue.id, product=product.handle)
                connection.execute(own.where(quoting))


def _key(name: str) -> str:
    return re.sub(r"\([^()]*\)|[\W_]", "", name.lower())


def _forget_the_default_currency(connection: sa.Connection) -> None:
    """USD was stored for every shop. It is the manager's own if they changed it, or gave a fee in it."""
    stored = connection.scalar(sa.select(settings.c.value).filter_by(name="profile"))
    profile = dict(stored or {})
    was_changed = any("currency" in after for after in connection.scalars(sa.select(changes.c.after)))
    is_their_own = was_changed or any(profile.get(name) for name in ("return_fee", "exchange_fee", "is_demo"))
    if profile.get("currency", "USD") == "USD" and not is_their_own:
        profile["currency"] = ""
    profile["found_currency"] = _found_currency(connection)
    if stored is not None:
        connection.execute(settings.update().filter_by(name="profile").values(value=profile))
    elif profile["found_currency"]:
        connection.execute(settings.insert().values(name="profile", value=profile))


def _found_currency(connection: sa.Connection) -> str:
    on_sale = sa.select(products.c.id).where(products.c.generation_id.in_(LIVE))
    priced = sa.select(variants.c.currency).where(variants.c.product_id.in_(on_sale), variants.c.price.is_not(None))
    of_orders = sa.select(orders.c.currency).where(orders.c.generation_id.in_(LIVE), orders.c.currency != "")
    texts = sa.select(passages.c.text).where(passages.c.generation_id.in_(LIVE), passages.c.product.is_(None))
    of_prices = Counter(currency or "" for currency in connection.scalars(priced))
    return worked_out(of_prices, connection.scalars(of_orders).all(), connection.scalars(texts).all())
