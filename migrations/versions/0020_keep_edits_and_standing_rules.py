"""Keep edits, standing rules, imported orders' addresses, and whether a waiting shopper is owed a reply"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "standing_rules",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("manager_id", sa.Integer(), sa.ForeignKey("agents.id"), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("most", sa.String(40), nullable=False),
        sa.Column("daily_sum", sa.String(40), nullable=False),
        sa.Column("daily_count", sa.Integer(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("wait_minutes", sa.Integer(), nullable=False),
        sa.Column("is_on", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.add_column("approvals", sa.Column("balance", sa.String(40), nullable=True))
    op.add_column("approvals", sa.Column("lines", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("approvals", sa.Column("caveat", sa.Text(), nullable=False, server_default=""))
    op.add_column("approvals", sa.Column("rule_id", sa.Integer(), nullable=True))
    op.add_column("approvals", sa.Column("shown_at", sa.DateTime(), nullable=True))
    op.add_column("approvals", sa.Column("approved_by_rule_at", sa.DateTime(), nullable=True))
    op.add_column("approvals", sa.Column("rule_stopped_at", sa.DateTime(), nullable=True))
    op.create_index("ix_approvals_rule_id", "approvals", ["rule_id"])
    op.add_column("handoffs", sa.Column("is_owed_a_reply", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("orders", sa.Column("address", sa.JSON(), nullable=False, server_default="{}"))

    # An address change held all of its order's lines. Now it holds only the address, which a cancellation holds too.
    op.execute(
        "INSERT INTO claims (order_id, line_id, approval_id)"
        " SELECT claims.order_id, 'address', MIN(claims.approval_id) FROM claims"
        " JOIN approvals ON approvals.id = claims.approval_id"
        " WHERE approvals.kind IN ('address_change', 'cancel') GROUP BY claims.order_id"
    )
    op.execute(
        "DELETE FROM claims WHERE line_id != 'address'"
        " AND approval_id IN (SELECT id FROM approvals WHERE kind = 'address_change')"
    )
