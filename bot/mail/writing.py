"""Messages, put together as one letter."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urljoin

from bot.conversations import source_links
from bot.core.text import is_link
from bot.locales import letters as words
from models.conversations import Message, Role


def letter(replies: Mapping[Message, str], shop: str, storefront: str, refused: list[str]) -> str:
    """Each reply comes with the text to send for it. `storefront` completes links that name only a path."""
    bodies = (_body(reply, text, storefront) for reply, text in replies.items() if not reply.attachment)
    paragraphs = [paragraph for body in bodies for paragraph in body]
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


def _body(reply: Message, text: str, storefront: str) -> Iterator[str]:
    yield words.reworded(text) if reply.role is Role.SYSTEM else text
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
