"""Mail that a contact form or a group sends on a shopper's behalf."""

import re
from dataclasses import dataclass, replace

from bot.core.text import is_address
from bot.mail import machines, wording
from bot.mail.reading import Mail

SHOPIFYS = "mailer@shopify.com"
ROLES = frozenset(
    """admin care contact enquiries form form-submission forms hello help info mail mailer notification notifications
    office orders sales service shop store support team web webmaster website wordpress""".split()
)
MESSAGE = r"(?:your )?(?:message(?: body)?|body|comments?|enquiry|inquiry|question)"
CONTACT = r"(?:your |full |first |last )?(?:name|e-?mail(?: address)?|phone(?: number)?|country code|from)"
MESSAGE_LABEL = re.compile(rf"^{MESSAGE} ?:\s*", re.I | re.M)
CONTACT_FIELD = re.compile(rf"^{CONTACT} ?:[ \t]*(?:\n(?![^\n:]{{1,30}}:))?.*\n?", re.I | re.M)
FIRST_FIELD = re.compile(r"^[^\n:]{1,80}:(?!//)", re.M)
EMAIL_FIELD = re.compile(r"^(?:(?:your )?e-?mail(?: address)? ?:\s*|from:[^<\n]*<)([^\s<>]+)", re.I | re.M)
NAME_FIELD = re.compile(r"^(?:your |full )?name ?:\s*(.{1,80})", re.I | re.M)
STOCK_SUBJECT = re.compile(r"\b(contact|form|[ei]nquiry|message|submission|website)\b", re.I)
STORES_NOTICE = re.compile(
    r"\[[^\]]{1,80}\]:? (new (customer )?order:? \(?#|order \S{1,20} (placed by|has failed|has been)|new user)", re.I
)
"""A store tells its owner of these from the same address, with the customer in Reply-To."""
UNKNOWN = "it came through {}, which is not among the forms and groups in Settings"


@dataclass(frozen=True)
class Relays:
    own_address: str
    named: list[str]
    """The addresses that the manager vouches for."""

    def unwrapped(self, mail: Mail) -> Mail:
        """As from the shopper. A form may write to a group."""
        return self._behind_a_form(self._behind_a_group(mail))

    def is_the_shops(self, address: str) -> bool:
        """A reply to it would reach no shopper."""
        own_domain = _domain(self.own_address)
        is_a_role = address.partition("@")[0] in ROLES and f".{_domain(address)}".endswith(f".{own_domain}")
        return is_a_role or address in (self.own_address, SHOPIFYS, *self.named)

    def _behind_a_group(self, mail: Mail) -> Mail:
        if mail.machine != machines.LIST or not mail.poster:
            return mail
        # A group writes from the poster's address or from its own. Anyone else could name any poster.
        is_genuine = mail.sender == mail.poster or mail.sender.replace("@", ".") == mail.group
        is_known = is_genuine and mail.group in [each.replace("@", ".") for each in (self.own_address, *self.named)]
        held = mail.held or ("" if is_known else UNKNOWN.format(f"the group {mail.group}"))
        name, is_doubted = mail.name.partition(" via ")[0].strip("'"), mail.is_doubted or mail.sender != mail.poster
        return replace(mail, sender=mail.poster, machine="", name=name, held=held, is_doubted=is_doubted)

    def _behind_a_form(self, mail: Mail) -> Mail:
        has_a_message = bool(MESSAGE_LABEL.search(mail.body)) and not mail.references
        is_the_shops = self.is_the_shops(mail.sender) or machines.takes_no_reply(mail.sender)
        if is_the_shops and not has_a_message and STORES_NOTICE.match(mail.subject):
            return replace(mail, machine=machines.NOTICE)
        if not (shopper := self._shopper(mail, has_a_message=has_a_message, is_the_shops=is_the_shops)):
            return mail
        is_known = mail.sender in self.named or (mail.sender == SHOPIFYS and has_a_message)
        name = next(iter(NAME_FIELD.findall(mail.body)), "")
        said = replace(wording.of(_message_in(mail.body), name, "", is_a_reply=False), written=mail.body.strip())
        said = said if STOCK_SUBJECT.search(mail.subject) else said.under(mail.subject)
        held = mail.held or ("" if is_known else UNKNOWN.format(mail.sender))
        return replace(mail, sender=shopper, name=name, machine="", said=said, held=held, is_doubted=True)

    def _shopper(self, mail: Mail, *, has_a_message: bool, is_the_shops: bool) -> str:
        """Empty unless it is a form's mail. A person, or a firm's notices, may have a Reply-To too."""
        if has_a_message and mail.machine in ("", machines.NOTICE, machines.LIST):
            given = [mail.reply_to, *map(str.lower, EMAIL_FIELD.findall(mail.body))]
        elif mail.machine in ("", machines.NOTICE) and _domain(mail.reply_to) != _domain(mail.sender):
            given = [mail.reply_to] if is_the_shops or mail.sender.partition("@")[0] in ROLES else []
        else:
            given = []
        shopper = next((each for each in given if is_address(each) and not self.is_the_shops(each)), "")
        return "" if shopper == mail.sender else shopper


def _message_in(body: str) -> str:
    """With the form's other fields, such as an order's number, but not those that only say who wrote."""
    before, *message = MESSAGE_LABEL.split(body, maxsplit=1)
    if not message:
        return CONTACT_FIELD.sub("", body)
    fields = before[first.start() :] if (first := FIRST_FIELD.search(before)) else ""
    return f"{CONTACT_FIELD.sub('', fields).strip()}\n\n{message[0]}".strip()


def _domain(address: str) -> str:
    return address.partition("@")[2]
