"""Keep thumbs and ratings"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("conversations", sa.Column("rating", sa.Integer()))
    op.add_column("turns", sa.Column("is_helpful", sa.Boolean()))
