"""Link a mailed reply to the chat that it answers"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("conversations", sa.Column("follows_id", sa.Text(), nullable=True))
    op.create_index("ix_conversations_follows_id", "conversations", ["follows_id"])
    op.add_column("agents", sa.Column("is_waiting", sa.Boolean(), nullable=False, server_default=sa.false()))
