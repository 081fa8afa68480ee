"""Mail that no person wrote, which must never be answered."""

import re
from email.message import EmailMessage

BOUNCE, DELAY, AUTO_REPLY, LIST = "A bounce", "A notice of a delay", "An automatic reply", "From a mailing list"
NOTICE = "An automatic message"
"""One that answers nothing. A contact form may mark a shopper's message so."""
DAEMONS = ("mailer-daemon", "postmaster")
NO_REPLY = re.compile(r"(?:^|[._+-])(?:no[._-]?reply|do[._-]?not[._-]?reply|bounces?)(?:$|[._+\d-])")
AUTOMATIC = ("X-Autoreply", "X-Autorespond", "X-Auto-Reply")
OUT_OF_OFFICE = re.compile(r"(re: )?(auto(matic|mated)?[ -]?(reply|response)|out of (the )?office)( ?:| -|$)", re.I)


def kind_of(message: EmailMessage, sender: str, subject: str) -> str:
    """In words. Empty for a mail from a person."""

    def header(name: str) -> str:
        return str(message.get(name, "")).partition(";")[0].strip().lower()

    is_a_report = message.get_content_type() == "multipart/report"
    if sender.partition("@")[0] in DAEMONS or "X-Failed-Recipients" in message or _actions(message):
        return DELAY if _actions(message) and "failed" not in _actions(message) else BOUNCE
    is_marked = header("Auto-Submitted") == "auto-replied" or any(name in message for name in AUTOMATIC)
    if is_marked or is_a_report or header("Return-Path") == "<>" or header("Precedence") == "auto_reply":
        return AUTO_REPLY
    if OUT_OF_OFFICE.match(subject):
        return AUTO_REPLY
    if header("Auto-Submitted") not in ("", "no"):
        return NOTICE
    is_listed = any(name in message for name in ("List-Id", "List-Unsubscribe", "List-Post"))
    return LIST if is_listed or header("Precedence") in ("bulk", "junk", "list") else ""


def takes_no_reply(sender: str) -> bool:
    return bool(NO_REPLY.search(sender.partition("@")[0]))


def _actions(message: EmailMessage) -> list[str]:
    """What a delivery report says became of each recipient's copy. One that a shopper attaches says nothing."""
    if message.get_content_type() != "multipart/report":
        return []
    return [str(part["Action"]).strip().lower() for part in message.walk() if "Final-Recipient" in part]
