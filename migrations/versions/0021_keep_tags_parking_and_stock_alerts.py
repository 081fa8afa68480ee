"""Keep tags, parked and merged conversations, cases' details, bounces and stock alerts"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    conversation = sa.ForeignKey("conversations.id", ondelete="CASCADE")
    op.create_table(
        "taggings",
        sa.Column("conversation_id", sa.Text(), conversation, primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True, index=True),
        sa.Column("gravity", sa.Integer(), nullable=False),
    )
    op.create_table(
        "tag_rules",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("priority", sa.String(32), nullable=True),
        sa.Column("reply_minutes", sa.Integer(), nullable=True),
        sa.Column("assignee_id", sa.Integer(), sa.ForeignKey("agents.id"), nullable=True),
        sa.Column("channel", sa.Text(), nullable=True),
    )
    op.create_table(
        "stock_alerts",
        sa.Column("email", sa.Text(), primary_key=True),
        sa.Column("product", sa.Text(), primary_key=True, index=True),
        sa.Column("versions", sa.JSON(), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )

    op.add_column("handoffs", sa.Column("priority", sa.Double(), nullable=True))
    op.add_column("handoffs", sa.Column("reply_minutes", sa.Integer(), nullable=True))
    op.add_column("handoffs", sa.Column("assignee_id", sa.Integer(), nullable=True))
    op.add_column("handoffs", sa.Column("channel", sa.Text(), nullable=True))
    op.add_column("handoffs", sa.Column("parking", sa.String(32), nullable=True))
    op.add_column("handoffs", sa.Column("parked_at", sa.DateTime(), nullable=True))
    op.add_column("handoffs", sa.Column("parked_until", sa.DateTime(), nullable=True))
    op.add_column("handoffs", sa.Column("parked_seconds", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("handoffs", sa.Column("is_back", sa.Boolean(), nullable=False, server_default=sa.false()))

    op.add_column("conversations", sa.Column("merged_into_id", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("merged_seq", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("conversations", sa.Column("case_details", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("conversations", sa.Column("case_turn_id", sa.Integer(), nullable=True))
    op.add_column("conversations", sa.Column("case_due_at", sa.DateTime(), nullable=True))
    op.create_index("ix_conversations_merged_into_id", "conversations", ["merged_into_id"])
    op.create_index("ix_conversations_case_due_at", "conversations", ["case_due_at"])

    op.add_column("letters", sa.Column("has_bounced", sa.Boolean(), nullable=False, server_default=sa.false()))
