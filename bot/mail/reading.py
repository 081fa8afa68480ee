"""A raw mail, read into what the desk needs of it."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from email import policy
from email.message import EmailMessage
from email.utils import getaddresses

import webencodings
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from bot.conversations import files
from bot.conversations.files import File
from bot.conversations.masking import mask
from bot.conversations.transcript import UNSTORABLE
from bot.core.text import is_address
from bot.locales import letters
from bot.mail import machines, message_ids, parsing, subjects, wording
from bot.mail.message_ids import MESSAGE_ID
from bot.mail.parsing import PastALimit
from bot.mail.wording import Wording

log = logging.getLogger(__name__)

DEEPEST = 10
LONGEST_BODY, LONGEST_TEXT = 500_000, 6000
"""In characters: a body with its markup and quotations, and the new words in it."""
MOST_REFERENCES = 20
LARGEST_LOGO = 30_000
SHOWN_HEADERS = ("From", "Reply-To", "To", "Cc", "Date", "Subject")
SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
SOFT_BREAK = re.compile(r"(?<!^--) \n", re.M)
"""Where a mail program has wrapped a line, even in the middle of a word."""
REACTION = "text/vnd.google.email-reaction+json"
FAILED_DMARC = re.compile(r"\bdmarc ?= ?fail\b", re.I)
MAY_BE_FORGED = "it failed DMARC, so its sender may be forged"
AS_PROSE = ["p", "div", "br", "li", "ul", "ol", "blockquote", "script", "style"]


@dataclass(frozen=True)
class Mail:
    key: str
    raw: bytes | None
    message_id: str = ""
    references: tuple[str, ...] = ()
    sender: str = ""
    """Empty unless it names just one usable address."""
    reply_to: str = ""
    poster: str = ""
    group: str = ""
    """These two are of mail through a Google Group: who wrote it, and the group's List-Id."""
    is_doubted: bool = False
    """Its sender's address was typed into a form, or failed DMARC."""
    name: str = ""
    subject: str = ""
    whole: str = ""
    """Its headers and all of its words."""
    body: str = ""
    said: Wording = field(default_factory=Wording)
    files: list[File] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    machine: str = ""
    """What it is, if no person wrote it."""
    fault: str = ""
    """Why it could not be read."""
    held: str = ""
    """Why the bot may not answer it by itself."""


def read(raw: bytes) -> Mail:
    """Raises only PastALimit. Anything else that is wrong with it is its `fault`."""
    try:
        return _with_its_body(_heading(raw), parsing.whole(raw))
    except PastALimit:
        raise
    except Exception as error:  # The standard library's parser raises many kinds.
        log.warning("A mail could not be read: %s", type(error).__name__)
        return unread(raw, f"Reading it raised {type(error).__name__}.")


def unread(raw: bytes, fault: str) -> Mail:
    """With whatever its headers give."""
    legible = raw[:LONGEST_BODY].decode("ascii", "replace")
    try:
        mail = replace(_heading(raw), fault=fault)
    except Exception:
        mail = Mail(message_ids.digest(raw), raw, whole=fault, fault=fault)
    return mail if mask(legible) == legible else replace(mail, raw=None)


def _heading(raw: bytes) -> Mail:
    message = parsing.heading(raw)
    unparsed = {name.lower(): value for name, value in reversed(list(message.raw_items()))}

    def header(name: str) -> str:
        value = " ".join(unparsed.get(name.lower(), "").split())
        return _storable(" ".join(str(policy.default.header_factory("Subject", value)).split()))

    def ids(*names: str) -> list[str]:
        return [each for name in names for each in MESSAGE_ID.findall(unparsed.get(name, ""))]

    def every(name: str) -> list[str]:
        return [value for each, value in message.raw_items() if each.lower() == name]

    def address(name: str) -> str:
        """It is read before any encoded word is, or a name could pass for an address."""
        found = getaddresses(every(name))
        return found[0][1].lower() if len(found) == 1 and is_address(found[0][1]) else ""

    sender = address("from")
    is_forged = any(map(FAILED_DMARC.search, every("authentication-results")))
    own_id = next(iter(ids("message-id")), "")
    subject = mask(header("Subject"))[:200]
    return Mail(
        key=message_ids.key_of(own_id) if own_id else message_ids.digest(raw),
        raw=raw if mask(header("Subject")) == header("Subject") else None,
        message_id=own_id,
        references=tuple(dict.fromkeys(ids("references", "in-reply-to")))[-MOST_REFERENCES:],
        sender=sender,
        reply_to=address("reply-to"),
        poster=address("x-original-sender"),
        group=header("List-Id").rpartition("<")[2].strip(">").lower()[:200],
        is_doubted=is_forged,
        held=MAY_BE_FORGED if is_forged else "",
        name=header("From").rpartition("<")[0].strip('" ')[:80],
        subject=subject,
        whole=mask("\n".join(f"{name}: {header(name)}" for name in SHOWN_HEADERS if header(name))) or "No headers.",
        machine=machines.kind_of(message, sender, subject),
    )


def _with_its_body(mail: Mail, message: EmailMessage) -> Mail:
    leaves = list(_leaves(message, 1))
    texts = [part for part in leaves if part.get_content_maintype() == "text" and not part.get_filename()]
    bodies = {kind: [_text(part) for part in texts if part.get_content_subtype() == kind] for kind in ("plain", "html")}
    body = "\n\n".join(bodies["plain"]).strip() or _prose("".join(bodies["html"]))
    masked = mask(body[:LONGEST_BODY])
    mail = replace(
        mail, whole=f"{mail.whole}\n\n{masked}", machine=machines.kind_of(message, mail.sender, mail.subject)
    )
    if masked != body[:LONGEST_BODY]:
        mail = replace(mail, raw=None)
    if mail.machine == machines.BOUNCE:  # It names the letter that failed somewhere in its report.
        quoted = MESSAGE_ID.findall(message.as_string()[:LONGEST_BODY])
        return replace(mail, references=(*mail.references, *filter(message_ids.OURS.match, quoted))[-MOST_REFERENCES:])
    for part in leaves:
        if all(part is not text for text in texts) and not _is_decoration(part):
            _take(part, mail)
    is_prefixed = subjects.bare(mail.subject) != mail.subject
    said = wording.of(masked, mail.name, mail.subject, is_a_reply=bool(mail.references) or is_prefixed)
    if not (mail.references and subjects.has_a_prefix(mail.subject)) or subjects.is_forwarded(mail.subject):
        said = said.under(mail.subject)
    fault = "" if said.text or mail.files or mail.refused else "It has no text."
    if len(said.text) > LONGEST_TEXT or len(body) > LONGEST_BODY:
        fault = f"It has more than {LONGEST_TEXT:,} characters."
    return replace(mail, body=masked, said=said, fault=fault)


def _leaves(part: EmailMessage, depth: int, *, is_attached: bool = False) -> Iterator[EmailMessage]:
    """An attached mail is one of them, though its own depth counts too."""
    if depth > DEEPEST:
        raise PastALimit(f"The mail's parts are nested more than {DEEPEST} deep.")
    is_a_leaf = part.get_content_maintype() != "multipart"
    if is_a_leaf and not is_attached:
        yield part
    children = part.get_payload() if part.is_multipart() else []
    for child in children:
        assert isinstance(child, EmailMessage)
        yield from _leaves(child, depth + 1, is_attached=is_attached or is_a_leaf)


def _bytes(part: EmailMessage) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text(part: EmailMessage) -> str:
    text, _ = webencodings.decode(_bytes(part), part.get_content_charset("utf-8"))
    text = _storable(text.replace("\r\n", "\n"))
    return SOFT_BREAK.sub("", text) if str(part.get_param("delsp")).lower() == "yes" else text


def _prose(html: str) -> str:
    if len(html) > LONGEST_BODY:
        return html
    page = BeautifulSoup(html, "lxml")
    for cell in page.find_all(["td", "th"]):  # Mail is laid out in tables.
        cell.name = "div"
    converter = MarkdownConverter(convert=AS_PROSE, escape_asterisks=False, escape_underscores=False)
    return _storable(converter.convert_soup(page.body).strip()) if page.body else ""


def _storable(text: str) -> str:
    return UNSTORABLE.sub("", text)


def _is_decoration(part: EmailMessage) -> bool:
    """A signature's logo is no file that the shopper sent. A phone's photo is inline too, but far larger."""
    is_a_logo = "Content-ID" in part and not part.is_attachment() and len(_bytes(part)) <= LARGEST_LOGO
    return is_a_logo or part.get_content_type() in (*SIGNATURES, REACTION)


def _take(part: EmailMessage, mail: Mail) -> None:
    name = " ".join(_storable(mask(part.get_filename() or "A file")).split())[:80]
    try:
        mail.files.append(files.checked(name, _bytes(part)))
    except files.BadFile as refusal:
        mail.refused.append(letters.not_taken(name, str(refusal)))
