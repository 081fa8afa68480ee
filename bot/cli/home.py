from bot.database import Database
from bot.settings import Settings, load_settings


def open_home(default_home: str = "candor") -> tuple[Database, Settings]:
    """The shop in the data folder. An empty folder sets itself up, and an older one is migrated."""
    settings = load_settings(default_home)
    db = Database(settings.database)
    db.migrate()
    return db, settings
