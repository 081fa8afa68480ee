"""Parse HTML, and read its text as a browser lays it out."""

import re
from collections.abc import Iterator

from lxml import etree, html

from bot.knowledge.importers.decoding import printable
from bot.knowledge.importers.limits import DEEPEST_NESTING, LARGEST_PAGE
from bot.knowledge.records import Unreadable

Element = html.HtmlElement

HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7, "dt": 7, "legend": 7}
BLOCKS = frozenset(
    """address article aside blockquote body center dd details div dl fieldset figure figcaption footer form header hr
    html li main nav ol p pre section table tbody td th thead tr ul""".split()
) | set(HEADINGS)
NOT_TEXT = "head script style noscript template svg iframe select textarea input del s strike".split()
OWN_LINE = re.compile(r"display: ?(block|flex|list-item)")
ENDS_A_PHRASE = re.compile(r"(?:[)!?.%\d]|\s[a-z]{2,30})$")
STARTS_A_PHRASE = re.compile(r"[A-Z][a-z]{1,30}[ :]")


def parse(where: str, markup: str) -> Element:
    if len(markup) > LARGEST_PAGE:
        raise Unreadable(f"{where}: the text is over {LARGEST_PAGE >> 20} MB. Split it.")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    root = html.Element("html") if root is None else root
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        _make_printable(element, "text" if event == "start" else "tail")
        if depth > DEEPEST_NESTING:
            raise Unreadable(f"{where}: the markup is nested more than {DEEPEST_NESTING} deep.")
    return root


def _make_printable(element: Element, part: str) -> None:
    """lxml reads a control character, but refuses to move text that holds one. Word breaks a line with one."""
    if (text := getattr(element, part)) and printable(text) != text:
        setattr(element, part, printable(re.sub("[\v\f]", " ", text)))


def text_of(element: Element) -> str:
    return " ".join(joined(list(pieces(element))).split())


def is_bold(element: Element) -> bool:
    """All of it, however many spans an editor has put around that."""
    return any(text_of(each) == text_of(element) for each in element.iter("b", "strong"))


def names_of(element: Element) -> str:
    """Its classes and id in lower case, with a hyphen between words: "topBar" is "top-bar"."""
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", names).lower()


def drop(elements: list[Element]) -> None:
    for element in elements:
        if element.getparent() is not None:
            element.drop_tree()


def pieces(element: Element) -> Iterator[str]:
    """The element's text, with a newline wherever a browser would break the line."""
    if element.tag in NOT_TEXT:
        return
    breaks = element.tag in BLOCKS or element.tag == "br" or OWN_LINE.search(element.get("style", ""))
    edge = "\n" if breaks else ""
    yield edge + (element.text or "").replace("\n", " ")
    for child in element:
        yield from pieces(child)
        yield (child.tail or "").replace("\n", " ")
    yield edge


def joined(parts: list[str]) -> str:
    """A style sheet can give a span its own line. All that shows here is a new phrase with no space before it."""
    text = [""]
    for part in filter(None, parts):
        if STARTS_A_PHRASE.match(part) and ENDS_A_PHRASE.search(text[-1][-40:]):
            text.append("\n")
        text.append(part)
    return "".join(text)
