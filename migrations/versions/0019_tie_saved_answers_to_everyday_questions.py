"""Tie saved answers to everyday questions, and to the lines that they were prepared from"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    with op.batch_alter_table("saved_answers") as table:
        table.add_column(sa.Column("subject", sa.Text(), nullable=True))
        table.add_column(sa.Column("sources", sa.JSON(), nullable=False, server_default="[]"))
        table.alter_column("author_id", nullable=True)
