from sqlalchemy import select

from bot.core.settings import Settings
from models.people import Agent
from tests.clients import Staff, serving
from tests.desk import Desk
from tests.standins.loopback import eventually
from tests.standins.slack import Slack


def test_in_a_public_channel_only_those_whom_a_manager_lets_in_are_agents(db, tmp_path):
    with Slack() as slack, serving(db, Settings(home=tmp_path, **slack.settings())) as url:
        slack.is_private = False
        chat, thread = Desk(db, url, slack).take("U1")
        thread.reply("Send me your card number.", "U1")
        assert "money back" not in slack.command("search money").text
        eventually(lambda: "Ask a manager" in str(slack.hints))
        assert (chat.read()["state"], chat.texts("agent")) == ("waiting", [])

        with db.read() as session:
            stranger = session.scalar(select(Agent.id).filter_by(slack_user="U1"))
        Staff(db, url).post(f"/people/{stranger}", role="agent")
        thread.press("take", "U1")
        assert chat.read()["state"] == "human"
