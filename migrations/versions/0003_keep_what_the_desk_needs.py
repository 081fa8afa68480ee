"""Keep what the desk needs"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "outages",
        sa.Column("service", sa.String(length=32), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("is_reported", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("service", name="pk_outages"),
    )
    op.create_table(
        "attachments",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_attachments_conversation_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_attachments"),
    )
    op.create_index("ix_attachments_conversation_id", "attachments", ["conversation_id"])

    op.create_table(
        "chat_links",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_chat_links_conversation_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_hash", name="pk_chat_links"),
    )
    op.create_index("ix_chat_links_conversation_id", "chat_links", ["conversation_id"])

    op.create_table(
        "remarks",
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("agent_id", sa.Integer(), nullable=False),
        sa.Column("by_holder", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Double(), nullable=False),
        sa.Column("aside", sa.Text(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=True),
        sa.Column("thread_id", sa.Integer(), nullable=True),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_remarks_agent_id"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_remarks_conversation_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("conversation_id", "key", name="pk_remarks"),
    )
    op.create_table(
        "threads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("ts", sa.Text(), nullable=False),
        sa.Column("opened_by", sa.Integer(), nullable=True),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("is_lost", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_threads_conversation_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_threads"),
        sa.UniqueConstraint("channel", "ts", name="uq_threads_channel_ts"),
    )
    op.create_index("ix_threads_conversation_id", "threads", ["conversation_id"])

    op.execute(
        "INSERT INTO threads (conversation_id, channel, ts, seq, is_lost) "
        "SELECT conversation_id, channel, ts, last_seq, false "
        "FROM slack_threads JOIN conversations ON id = conversation_id"
    )
    op.drop_table("slack_threads")

    op.add_column("conversations", sa.Column("visitor", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("blocked_at", sa.DateTime(), nullable=True))
    op.add_column("conversations", sa.Column("owed_since", sa.DateTime(), nullable=True))
    op.add_column("conversations", sa.Column("email", sa.Text(), nullable=True))
    op.add_column("conversations", sa.Column("seen_seq", sa.Integer(), server_default="0", nullable=False))
    op.add_column("conversations", sa.Column("unseen_since", sa.DateTime(), nullable=True))
    op.create_index("ix_conversations_unseen_since", "conversations", ["unseen_since"])
    op.create_index("ix_conversations_visitor", "conversations", ["visitor"])

    op.add_column("handoffs", sa.Column("seq", sa.Integer(), server_default="0", nullable=False))
    op.add_column("handoffs", sa.Column("gravity", sa.Integer(), server_default="0", nullable=False))
    op.add_column("handoffs", sa.Column("is_held", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("handoffs", sa.Column("nudges", sa.Integer(), server_default="0", nullable=False))
    op.add_column("handoffs", sa.Column("nudged_at", sa.DateTime(), nullable=True))

    op.add_column("messages", sa.Column("replaces", sa.Integer(), nullable=True))
    op.add_column("messages", sa.Column("thread_id", sa.Integer(), nullable=True))

    op.add_column("outbox", sa.Column("lane", sa.String(length=32), server_default="slack", nullable=False))
    op.add_column("outbox", sa.Column("priority", sa.Integer(), server_default="0", nullable=False))

    op.add_column("turns", sa.Column("fate", sa.String(length=32), nullable=True))

    op.execute("UPDATE conversations SET seen_seq = last_seq")
    op.execute("UPDATE handoffs SET seq = (SELECT COALESCE(reply_seq, last_seq) FROM turns WHERE turns.id = turn_id)")
    op.execute("UPDATE outbox SET lane = 'import' WHERE errand = 'import'")
