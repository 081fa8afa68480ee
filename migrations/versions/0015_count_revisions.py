"""Count changes to what staff have taught, and spend a sign-in link only once it is in use"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    revisions = op.create_table(
        "revisions",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_revisions")),
    )
    op.bulk_insert(revisions, [{"name": "lessons", "number": 0}, {"name": "recalls", "number": 0}])
    op.add_column("passes", sa.Column("link_hash", sa.Text(), nullable=True))
