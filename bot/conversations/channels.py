"""How replies reach a shopper. The turn, the gate and the desk are the same whichever it is."""

from datetime import timedelta
from typing import Protocol

from sqlalchemy.orm import Session

from bot.conversations import letters
from bot.core.profile import Profile, load_profile
from bot.locales import desk
from models.conversations import Conversation, Medium
from models.letters import Author

BETWEEN_LINES = timedelta(seconds=5)
"""What an agent sends within this time goes in one letter."""


class Channel(Protocol):
    def needs_an_agent(self, session: Session, conversation: Conversation, *, can_mail: bool) -> str:
        """Why the bot may send nothing by itself, if it may not."""

    def send_the_bots_reply(self, session: Session, conversation: Conversation) -> None: ...

    def mails_the_teams_reply_after(self, profile: Profile) -> timedelta: ...

    def how_to_reach(self, conversation: Conversation, *, can_mail: bool) -> str:
        """What a shopper who has a long wait ahead is told of where the reply will come."""


class Widget:
    def needs_an_agent(self, session: Session, conversation: Conversation, *, can_mail: bool) -> str:
        return ""

    def send_the_bots_reply(self, session: Session, conversation: Conversation) -> None:
        """Its stream reads the stored message."""

    def mails_the_teams_reply_after(self, profile: Profile) -> timedelta:
        return timedelta(minutes=profile.mail_minutes)

    def how_to_reach(self, conversation: Conversation, *, can_mail: bool) -> str:
        if not can_mail:
            return desk.COME_BACK
        return desk.how_to_reach(None if conversation.email_is_doubted else conversation.email)


class Email:
    def needs_an_agent(self, session: Session, conversation: Conversation, *, can_mail: bool) -> str:
        profile = load_profile(session)
        if not (can_mail and conversation.email):
            return "it cannot be mailed"
        if profile.drafts_mail or profile.shadows(conversation.id):
            return "mail is drafted for an agent"
        return "this address has had its automatic replies" if letters.is_capped(session, conversation.email) else ""

    def send_the_bots_reply(self, session: Session, conversation: Conversation) -> None:
        letters.mail_what_is_unseen(session, conversation, Author.BOT)

    def mails_the_teams_reply_after(self, profile: Profile) -> timedelta:
        return BETWEEN_LINES

    def how_to_reach(self, conversation: Conversation, *, can_mail: bool) -> str:
        return ""


def of(conversation: Conversation) -> Channel:
    return Email() if conversation.medium is Medium.MAIL else Widget()
