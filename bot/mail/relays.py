"""Mail that a contact form or a group sends on a shopper's behalf."""

import re
from dataclasses import replace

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
OTHER_FIELD = re.compile(r"^([\w #]{1,30}:)\s*(\S.*)", re.M)
EMAIL_FIELD = re.compile(r"^(?:your )?e-?mail(?: address)? ?:\s*(\S+)", re.I | re.M)
NAME_FIELD = re.compile(r"^(?:your |full )?name ?:\s*(.{1,80})", re.I | re.M)
UNKNOWN = "it came through {}, which is not among the forms and groups in Settings"


def unwrapped(mail: Mail, own_address: str, named: list[str]) -> Mail:
    """As from the shopper. `named` are the addresses of the relays that the manager vouches for."""
    own_domain = _domain(own_address)
    if mail.machine == machines.LIST and mail.poster:
        is_known = mail.group in [each.replace("@", ".") for each in (own_address, *named)]
        from_them = replace(mail, sender=mail.poster, machine="", name=mail.name.partition(" via ")[0].strip("'"))
        return replace(from_them, held=mail.held or ("" if is_known else UNKNOWN.format(f"the group {mail.group}")))
    typed = next((each.lower() for each in EMAIL_FIELD.findall(mail.body) if is_address(each)), "")
    shopper = mail.reply_to if _domain(mail.reply_to) not in ("", own_domain, _domain(mail.sender)) else ""
    is_the_shops = mail.sender in named or mail.sender == own_address or machines.takes_no_reply(mail.sender)
    is_a_form = is_the_shops or (shopper and mail.sender.partition("@")[0] in ROLES)
    shopper = shopper or typed or (mail.reply_to if is_the_shops and not mail.machine else "")
    if not is_a_form or shopper in ("", own_address, mail.sender) or mail.machine not in ("", machines.NOTICE):
        return mail
    is_known = mail.sender in named or (mail.sender == SHOPIFYS and bool(MESSAGE_LABEL.search(mail.body)))
    name = next(iter(NAME_FIELD.findall(mail.body)), "")
    said = replace(wording.of(_message_in(mail.body), name, "", is_a_reply=False), written=mail.body)
    held = mail.held or ("" if is_known else UNKNOWN.format(mail.sender))
    return replace(mail, sender=shopper, name=name, machine="", said=said, held=held, is_doubted=True)


def _message_in(body: str) -> str:
    """With the form's other fields, such as an order's number, but not those that only say who wrote."""
    before, *message = MESSAGE_LABEL.split(body, maxsplit=1)
    if not message:
        return CONTACT_FIELD.sub("", body)
    fields = [" ".join(each) for each in OTHER_FIELD.findall(CONTACT_FIELD.sub("", before))]
    return "\n\n".join([message[0].strip(), *fields])


def _domain(address: str) -> str:
    return address.partition("@")[2]
