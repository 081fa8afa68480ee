"""Link replies to chats, let Slack's users in one by one, count spending by payer, and guess no return window"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

settings = sa.table("settings", sa.column("name"), sa.column("value", sa.JSON))
changes = sa.table("setting_changes", sa.column("id"), sa.column("before", sa.JSON), sa.column("after", sa.JSON))


def upgrade() -> None:
    op.add_column("conversations", sa.Column("follows_id", sa.Text(), nullable=True))
    op.create_index("ix_conversations_follows_id", "conversations", ["follows_id"])
    op.add_column("agents", sa.Column("is_waiting", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("letters", sa.Column("fingerprint", sa.Text(), nullable=True))
    op.add_column("letters", sa.Column("is_doubted", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("letters", sa.Column("seqs", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("letters", sa.Column("has_failed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("approvals", sa.Column("leaves_items_out", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "erased_addresses",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("erased_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_erased_addresses")),
    )
    _count_spending_by_payer()
    _forget_the_default_window(op.get_bind())


def _count_spending_by_payer() -> None:
    spending = op.create_table(
        "spending",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("payer", sa.Text(), nullable=False),
        sa.Column("dollars", sa.Double(), nullable=False),
        sa.Column("warning", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", "payer", name=op.f("pk_spending")),
    )
    connection = op.get_bind()
    if today := connection.scalar(sa.select(settings.c.value).filter_by(name="spending")):
        op.bulk_insert(spending, [today | {"payer": "model", "warning": ""}])
        connection.execute(settings.delete().filter_by(name="spending"))


def _forget_the_default_window(connection: sa.Connection) -> None:
    """30 days was stored for every shop. It is the manager's own only if they changed to it."""
    every = connection.execute(sa.select(changes).order_by(changes.c.id))
    first = next((each for each in every.all() if "return_days" in each.after), None)
    profile = connection.scalar(sa.select(settings.c.value).filter_by(name="profile")) or {}
    if first and first.before.get("return_days") == 30:
        connection.execute(changes.update().filter_by(id=first.id).values(before=first.before | {"return_days": None}))
    if not first and profile.get("return_days") == 30:
        connection.execute(settings.update().filter_by(name="profile").values(value=profile | {"return_days": None}))
