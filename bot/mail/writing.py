"""Messages, put together as one letter."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from bot.core.text import is_link
from bot.handoff import source_links
from bot.locales import letters as words
from models.conversations import Message, Role


def letter(replies: list[Message], shop: str, storefront: str, refused: list[str]) -> str:
    """`storefront` completes links that name only a path."""
    paragraphs = [paragraph for reply in replies if not reply.attachment for paragraph in _body(reply, storefront)]
    sources = (source for reply in replies for source in reply.extras.get("sources", []))
    cited = dict.fromkeys(f"- {_linked(source['title'], source, storefront)}" for source in sources)
    signatures = []
    if agents := list(dict.fromkeys(reply.agent.name for reply in replies if reply.agent)):
        signatures.append(words.signed_by(agents, shop))
    if any(reply.role is Role.BOT for reply in replies):
        signatures.append(words.signed_by_the_bot(shop))
    paragraphs += [*refused, "\n".join([words.SOURCES, *cited]) if cited else ""]
    paragraphs.append("\n".join(["-- ", *(signatures or [shop])]))
    return "\n\n".join(filter(None, paragraphs))


def _body(reply: Message, storefront: str) -> Iterator[str]:
    yield words.reworded(reply.text) if reply.role is Role.SYSTEM else reply.text
    links = [link for link in source_links.of(reply.extras.get("sources", [])) if link.url not in reply.text]
    addresses = [(link.text, urljoin(storefront, link.url)) for link in links]
    yield "\n".join(f"{text}: {address}" for text, address in addresses if is_link(address))
    for card in reply.extras.get("products", []):
        yield _linked(", ".join(filter(None, [card["title"], card["price"], card["stock"].lower()])), card, storefront)
    if labels := [choice["text"] for choice in reply.extras.get("choices", [])]:
        yield words.choices(labels)


def _linked(text: str, thing: dict[str, Any], storefront: str) -> str:
    link = urljoin(storefront, thing["url"]) if thing["url"] else ""
    return f"{text}: {link}" if is_link(link) else text
