"""The shop's staff, and how they sign in."""

from datetime import datetime

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import Base, now


class Agent(Base):
    __tablename__ = "agents"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    is_manager: Mapped[bool] = mapped_column(default=False)
    is_approver: Mapped[bool] = mapped_column(default=False, server_default=false())
    slack_user: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    is_removed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """They can no longer sign in or approve. What they did keeps their name."""
    is_waiting: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Seen in Slack, but neither in a private channel nor let in by a manager."""
    created_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def may_approve(self) -> bool:
        return self.is_manager or self.is_approver


class Pass(Base):
    """A secret that lets an agent in: a sign-in link, or the browser session that the link was traded for."""

    __tablename__ = "passes"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    agent_id: Mapped[int] = mapped_column(ForeignKey("agents.id", ondelete="CASCADE"))
    is_link: Mapped[bool]
    link_hash: Mapped[str | None]
    """The link that opened this session, for as long as that link has not been spent."""
    expires_at: Mapped[datetime]

    agent: Mapped[Agent] = relationship(lazy="joined")


class Submission(Base):
    """A form that was sent, so that sending it again does nothing more."""

    __tablename__ = "submissions"

    key: Mapped[str] = mapped_column(primary_key=True)
    location: Mapped[str | None]
    """Where it led. None while it is being handled."""
    created_at: Mapped[datetime] = mapped_column(default=now)
