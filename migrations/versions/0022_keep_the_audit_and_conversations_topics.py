"""Keep the audit's draws, what each conversation asked about, a notice's questions and a correction's message"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "audit_days",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("starts_at", sa.DateTime(), nullable=False, index=True),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("answers", sa.Integer(), nullable=False),
    )
    day = sa.ForeignKey("audit_days.id", ondelete="CASCADE")
    op.create_table(
        "draws",
        sa.Column("turn_id", sa.Integer(), sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("day_id", sa.Integer(), day, nullable=False, index=True),
        sa.Column("verdict", sa.String(32), nullable=True),
        sa.Column("agent_id", sa.Integer(), sa.ForeignKey("agents.id"), nullable=True),
        sa.Column("is_announced", sa.Boolean(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=True),
        sa.Column("ts", sa.Text(), nullable=True),
    )
    op.add_column("retractions", sa.Column("seq", sa.Integer(), nullable=True))
    op.execute(
        "UPDATE retractions SET seq = (SELECT max(seq) FROM messages WHERE role = 'agent'"
        " AND messages.conversation_id = retractions.conversation_id AND messages.created_at <= retractions.created_at)"
    )
    op.add_column("notices", sa.Column("subjects", sa.JSON(), nullable=True))

    op.add_column("conversations", sa.Column("topic", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("product", sa.Text(), nullable=True))
    op.create_index("ix_conversations_topic", "conversations", ["topic"])
    op.execute(
        "UPDATE conversations SET product = (SELECT product FROM turns"
        " WHERE turns.conversation_id = conversations.id AND product IS NOT NULL ORDER BY id LIMIT 1)"
    )
