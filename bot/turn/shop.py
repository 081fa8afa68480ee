from actions.order_status import OrderStatus
from actions.stores.imported import ImportedOrders
from bot import runtime
from bot.database import Database
from bot.knowledge.search import Knowledge
from bot.llm.model import Model
from bot.risk.classifier import classifier
from bot.risk.house import HouseRules, load_house_rules
from bot.settings import Settings
from bot.turn.bridge import Actions


class Shop:
    """Everything that a turn draws on. One serves all of a process's threads."""

    def __init__(self, db: Database, settings: Settings) -> None:
        runtime.load_all()
        classifier()
        self.db = db
        self.knowledge = Knowledge(db)
        self.model = Model(settings)
        self.actions = Actions([OrderStatus(ImportedOrders(db.read))])

    def house_rules(self) -> HouseRules:
        with self.db.read() as session:
            return load_house_rules(session)
