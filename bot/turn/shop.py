from actions.order_status import OrderStatus
from actions.stores.imported import ImportedOrders
from bot import runtime
from bot.database import Database
from bot.knowledge.search import Knowledge
from bot.llm.model import Model
from bot.risk.classifier import trained
from bot.risk.intents import built_in
from bot.settings import Settings
from bot.turn.bridge import Actions


class Shop:
    """Everything that a turn draws on. One serves all of a process's threads."""

    def __init__(self, db: Database, settings: Settings) -> None:
        runtime.load_all()
        self.db = db
        self.classifier = trained(built_in())
        self.knowledge = Knowledge(db)
        self.model = Model(settings)
        self.actions = Actions([OrderStatus(ImportedOrders(db.read))])
