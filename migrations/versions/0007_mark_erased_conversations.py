"""Mark erased conversations"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("conversations", sa.Column("is_erased", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.drop_index("ix_conversations_updated_at")
    op.create_index("ix_conversations_is_erased_updated_at", "conversations", ["is_erased", "updated_at"])
