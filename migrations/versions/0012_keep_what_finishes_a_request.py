"""Keep partial refunds, returns' terms, second thoughts and the slots of a shop's own actions"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for column in (
        sa.Column("slots", sa.JSON(), nullable=False, server_default="{}"),
        sa.Column("raised_by", sa.Text(), nullable=True),
        sa.Column("followed_by", sa.Integer(), nullable=True),
        sa.Column("is_follow_up", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("fee", sa.String(40), nullable=True),
        sa.Column("full_amount", sa.String(40), nullable=True),
        sa.Column("explanation", sa.Text(), nullable=False, server_default=""),
        sa.Column("label", sa.Text(), nullable=False, server_default=""),
        sa.Column("later_words", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("is_withdrawn", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("approvals", column)
    op.create_index(op.f("ix_approvals_followed_by"), "approvals", ["followed_by"])
    op.add_column("conversations", sa.Column("looked_up", sa.JSON(), nullable=True))
    op.add_column("conversations", sa.Column("action_memory", sa.JSON(), nullable=False, server_default="{}"))
