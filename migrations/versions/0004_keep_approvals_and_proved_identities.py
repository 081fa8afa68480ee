"""Keep approvals and proved identities"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "guesses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_guesses"),
    )
    op.create_index("ix_guesses_created_at", "guesses", ["created_at"])
    op.create_index("ix_guesses_subject", "guesses", ["subject"])

    op.create_table(
        "approvals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(length=32), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("order_id", sa.Text(), nullable=True),
        sa.Column("order_name", sa.Text(), nullable=True),
        sa.Column("identity", sa.JSON(), nullable=True),
        sa.Column("items", sa.JSON(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("address", sa.JSON(), nullable=True),
        sa.Column("amount", sa.String(length=40), nullable=True),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("checks", sa.JSON(), nullable=False),
        sa.Column("refunded", sa.String(length=40), nullable=False),
        sa.Column("refundable", sa.String(length=40), nullable=False),
        sa.Column("checked_at", sa.DateTime(), nullable=False),
        sa.Column("stage", sa.String(length=32), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("approver_id", sa.Integer(), nullable=True),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["approver_id"], ["agents.id"], name="fk_approvals_approver_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_approvals_conversation_id"),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
        sa.UniqueConstraint("key", name="uq_approvals_key"),
    )
    op.create_index("ix_approvals_conversation_id", "approvals", ["conversation_id"])
    op.create_index("ix_approvals_created_at", "approvals", ["created_at"])
    op.create_index("ix_approvals_order_id", "approvals", ["order_id"])
    op.create_index("ix_approvals_stage", "approvals", ["stage"])

    op.create_table(
        "claims",
        sa.Column("order_id", sa.Text(), nullable=False),
        sa.Column("line_id", sa.Text(), nullable=False),
        sa.Column("approval_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["approval_id"], ["approvals.id"], name="fk_claims_approval_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("order_id", "line_id", name="pk_claims"),
    )
    op.create_index("ix_claims_approval_id", "claims", ["approval_id"])

    op.add_column("agents", sa.Column("is_approver", sa.Boolean(), server_default=sa.false(), nullable=False))

    op.add_column("conversations", sa.Column("identity", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("conversations", sa.Column("order_summary", sa.Text(), nullable=True))

    op.add_column("generations", sa.Column("fresh_until", sa.DateTime(), nullable=True))
