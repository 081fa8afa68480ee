"""An empty shop with a desk, whose time a test can move on."""

from sqlalchemy import delete, select, update

from bot.core.profile import change_profile
from models import Base
from models.approvals import Approval, Guess
from models.base import Moment
from models.conversations import Conversation, Turn, TurnStatus
from models.handoffs import Job, JobStatus
from models.people import Agent
from models.recalls import Recall
from models.settings import SettingChange
from tests.clients import Chat
from tests.standins.loopback import eventually
from tests.standins.slack import NAMES

REFUND = "I want a refund for the kettle from order #1042, order1042@example.com, because it leaks"


def age(db, span):
    """Move every stored moment into the past, as if that much time had gone by."""
    with db.write() as session:
        for table in Base.metadata.sorted_tables:
            moments = [column for column in table.columns if isinstance(column.type, Moment)]
            for row in session.execute(select(*table.primary_key, *moments).with_for_update()).all() if moments else ():
                same = [column == row._mapping[column] for column in table.primary_key]
                earlier = {column: moment - span for column in moments if (moment := row._mapping[column])}
                if earlier:
                    session.execute(update(table).where(*same).values(earlier))


class Desk:
    def __init__(self, db, url, slack):
        self.db, self.url, self.slack = db, url, slack
        slack.candor = url

    def hand_off(self, text="I want my money back", address=None):
        chat = Chat(self.url, address)
        chat.say(text)
        return chat

    def take(self, user="U1"):
        chat = self.hand_off()
        thread = self.slack.thread_for(chat)
        thread.press("take", user)
        return chat, thread

    def request(self, text=REFUND):
        """A request that the shopper has confirmed, and its card."""
        chat = self.hand_off(text)
        chat.say("Yes.")
        return chat, self.slack.thread_for(chat)

    def permit(self, user):
        with self.db.write() as session:
            agent = session.scalar(select(Agent).filter_by(slack_user=user)) or Agent(name=NAMES[user], slack_user=user)
            agent.is_approver = True
            session.add(agent)

    def forget(self):
        with self.db.write() as session:
            for table in (Approval, Guess, Conversation, Recall, SettingChange):
                session.execute(delete(table))
        self.slack.posts.clear()

    def set(self, **changes):
        with self.db.write() as session:
            change_profile(session, **changes)

    def age(self, span):
        age(self.db, span)

    def settle(self, seconds=60):
        """Wait until no turn is open and the outbox is empty."""

        def is_empty():
            with self.db.read() as session:
                drafting = session.scalar(select(Turn.id).where(Turn.status == TurnStatus.OPEN))
                return not (drafting or session.scalar(select(Job.id).where(Job.status == JobStatus.PENDING)))

        eventually(is_empty, seconds)
