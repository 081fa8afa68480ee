"""Keep recalls, rehearsals and a shop's tests"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "recalls",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("lines", sa.JSON(), nullable=False),
        sa.Column("cause", sa.String(32), nullable=False),
        sa.Column("hold", sa.String(32), nullable=False),
        sa.Column("marks", sa.JSON(), nullable=False),
        sa.Column("replacement", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("settled_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_recalls")),
        sa.UniqueConstraint("key", name=op.f("uq_recalls_key")),
    )
    op.create_table(
        "retractions",
        sa.Column("recall_id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("is_mailed", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        _points("retractions", "recall_id", "recalls", "CASCADE"),
        _points("retractions", "conversation_id", "conversations", "CASCADE"),
        sa.PrimaryKeyConstraint("recall_id", "conversation_id", name=op.f("pk_retractions")),
    )
    op.create_table(
        "kept_tests",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("turn_id", sa.Integer(), nullable=True),
        sa.Column("shopper", sa.Text(), nullable=True),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("product", sa.Text(), nullable=True),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.Column("expect", sa.String(32), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        _points("kept_tests", "turn_id", "turns", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_kept_tests")),
        sa.UniqueConstraint("turn_id", name=op.f("uq_kept_tests_turn_id")),
    )
    op.create_table(
        "rehearsals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("agent_id", sa.Integer(), nullable=False),
        sa.Column("change", sa.JSON(), nullable=False),
        sa.Column("replaces", sa.Text(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("estimate", sa.Double(), nullable=False),
        sa.Column("cost", sa.Double(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("applied_at", sa.DateTime(), nullable=True),
        _points("rehearsals", "agent_id", "agents", None),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rehearsals")),
    )
    op.create_table(
        "takes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("rehearsal_id", sa.Integer(), nullable=False),
        sa.Column("turn_id", sa.Integer(), nullable=True),
        sa.Column("test_id", sa.Integer(), nullable=True),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("claimed_until", sa.DateTime(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=True),
        _points("takes", "rehearsal_id", "rehearsals", "CASCADE"),
        _points("takes", "turn_id", "turns", "CASCADE"),
        _points("takes", "test_id", "kept_tests", "CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_takes")),
    )
    for name in ("rehearsal_id", "turn_id", "test_id"):
        op.create_index(op.f(f"ix_takes_{name}"), "takes", [name])


def _points(table: str, column: str, to: str, ondelete: str | None) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)
