"""Keep what the dashboard counts"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

OWN_TURNS = "FROM turns WHERE turns.conversation_id = conversations.id"
OWN_HANDOFFS = "FROM handoffs JOIN turns ON turns.id = turn_id WHERE handoffs.conversation_id = conversations.id"


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _add_indexes()
    _sum_up_the_past()


def _add_columns() -> None:
    def flag(name: str) -> sa.Column[bool]:
        return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())

    op.add_column("conversations", sa.Column("outcome", sa.String(32)))
    op.add_column("conversations", sa.Column("reason", sa.Text()))
    op.add_column("conversations", sa.Column("intent", sa.Text()))
    op.add_column("conversations", sa.Column("risk", sa.String(32)))
    op.add_column("conversations", sa.Column("cost", sa.Double(), nullable=False, server_default="0"))
    op.add_column("conversations", flag("is_sample"))
    op.add_column("turns", flag("is_reviewed"))
    op.add_column("handoffs", sa.Column("replied_at", sa.DateTime()))
    op.add_column("scored_drafts", sa.Column("confidence", sa.Double(), nullable=False, server_default="0"))
    op.add_column("agents", sa.Column("password_hash", sa.Text()))
    op.add_column("agents", flag("is_removed"))


def _add_tables() -> None:
    op.create_table(
        "setting_changes",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("agent_id", sa.Integer(), sa.ForeignKey("agents.id")),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.Column("after", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "gaps",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("product", sa.Text(), index=True),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.Column("closed_at", sa.DateTime()),
    )
    op.create_table(
        "unanswered",
        sa.Column("turn_id", sa.Integer(), sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("gap_id", sa.Integer(), sa.ForeignKey("gaps.id")),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("product", sa.Text()),
        sa.Column("is_handed_off", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False, index=True),
    )


def _add_indexes() -> None:
    to_review = sa.text("NOT is_helpful AND NOT is_reviewed")
    op.drop_index("ix_turns_created_at")
    op.drop_index("ix_scored_drafts_created_at")
    op.create_index("ix_turns_created_at_decision", "turns", ["created_at", "decision"])
    op.create_index("ix_turns_to_review", "turns", ["id"], postgresql_where=to_review, sqlite_where=to_review)
    op.create_index("ix_scored_drafts_created_at_confidence", "scored_drafts", ["created_at", "sendable", "confidence"])
    op.create_index("ix_unanswered_gap_id_created_at", "unanswered", ["gap_id", "created_at"])
    op.create_index("ix_messages_created_at", "messages", ["created_at"])
    op.create_index("ix_handoffs_ended_at", "handoffs", ["ended_at"])
    op.create_index("ix_handoffs_turn_id", "handoffs", ["turn_id"])


def _sum_up_the_past() -> None:
    def first(column: str) -> str:
        return (
            f"COALESCE((SELECT {column} {OWN_HANDOFFS} ORDER BY handoffs.id LIMIT 1),"
            f" (SELECT {column} {OWN_TURNS} AND {column} IS NOT NULL ORDER BY turns.id LIMIT 1))"
        )

    op.execute(
        f"""UPDATE conversations SET
            outcome = CASE
                WHEN EXISTS (SELECT 1 {OWN_HANDOFFS}) THEN 'handed_off'
                WHEN EXISTS (SELECT 1 {OWN_TURNS} AND decision = 'answer') THEN 'answered'
                WHEN EXISTS (SELECT 1 {OWN_TURNS} AND decision IS NOT NULL) THEN 'abandoned'
            END,
            reason = (SELECT handoffs.reason {OWN_HANDOFFS} ORDER BY handoffs.id LIMIT 1),
            intent = {first("turns.intent")},
            risk = {first("turns.risk")}"""
    )
    op.execute(
        """UPDATE handoffs SET replied_at = (
            SELECT min(created_at) FROM messages
            WHERE messages.conversation_id = handoffs.conversation_id AND role = 'agent' AND messages.seq > handoffs.seq
                AND (handoffs.ended_at IS NULL OR messages.created_at <= handoffs.ended_at)
        )"""
    )
    op.execute("UPDATE scored_drafts SET confidence = COALESCE((SELECT confidence FROM turns WHERE id = turn_id), 0)")
