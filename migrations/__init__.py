"""The schema, as Alembic migrations. A released migration is never edited."""
