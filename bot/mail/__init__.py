"""Email: what shoppers send, by IMAP or HTTP, and what goes out by SMTP."""

from bot.mail.sending import send_replies, send_text
from bot.mail.smtp import connected

__all__ = ["connected", "send_replies", "send_text"]
