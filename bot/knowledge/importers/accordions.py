"""A page's folded questions, in buttons or in its JSON-LD, rewritten as `details` so that each heads its answer."""

import re
from collections.abc import Iterator
from copy import deepcopy

from lxml.html import builder

from bot.knowledge.importers import markup, structured
from bot.knowledge.importers.decoding import printable
from bot.knowledge.importers.markup import Element

TOGGLES = ".//button | .//label | .//a | .//div | .//*[@role='button']"
ICON = re.compile(r"^[\W_]+(?=\w)|(?<=\?)\s*(?:[^\w\s]+|expand_more|add)$")
LONGEST_QUESTION = 200


def unfold(root: Element, content: Element) -> None:
    for icon in content.xpath(".//*[self::button or self::summary]//*[@aria-hidden='true']"):
        icon.drop_tree()
    panels = {each.get("id"): each for each in content.xpath(".//*[@id]")}
    for toggle, title in _toggles(content):
        if (panel := panels.get(toggle.get("aria-controls"))) is not None and toggle not in panel.iter():
            _head(panel, title)
            toggle.clear(keep_tail=True)
        elif (place := _before_its_answer(toggle, content)) is not None:
            _retitle(place, title)
    shown = "".join(markup.text_of(content).split())
    for question, answer in _structured(root):
        if not all("".join(text.split()) in shown for text in (question, markup.text_of(answer))):
            body = content.find("body")
            (content if body is None else body).append(builder.E.details(builder.E.summary(question), answer))


def _toggles(content: Element) -> list[tuple[Element, str]]:
    """Each with its words. One that asks no question counts if it says that it opens, or looks like one that does."""
    titled = [(each, title) for each in content.xpath(TOGGLES) if (title := _title_of(each))]
    asking = {each.get("class") for each, title in titled if each.tag == "button" and title.endswith("?")}
    return [
        (each, title)
        for each, title in titled
        if title.endswith("?")
        or {"aria-expanded", "aria-controls"} & set(each.attrib)
        or (each.tag == "button" and each.get("class") in asking)
    ]


def _title_of(toggle: Element) -> str:
    is_in_a_heading = any(each.tag in markup.HEADINGS for each in toggle.iterancestors())
    is_a_link = toggle.tag == "a" and not toggle.get("href", "#").startswith("#")
    holds_more = toggle.tag != "button" and (
        len(toggle) > 4 or toggle.xpath(".//p | .//li | .//h1 | .//h2 | .//button")
    )
    if is_in_a_heading or is_a_link or holds_more:
        return ""
    title = printable(ICON.sub("", markup.text_of(toggle)))
    is_prose = toggle.tag == "div" and ". " in title
    return "" if is_prose or len(title) > LONGEST_QUESTION else title


def _head(panel: Element, title: str) -> None:
    summary = builder.E.summary(title)
    panel.tag, panel.text, summary.tail = "details", None, printable(panel.text or "")
    panel.insert(0, summary)


def _before_its_answer(toggle: Element, content: Element) -> Element | None:
    """The toggle, or what wraps just it, if a block of text follows. A toggle inside a sentence is none."""
    while (icon := toggle.getnext()) is not None and not any(map(str.isalnum, markup.text_of(icon))):
        icon.drop_tree()
    title = toggle
    while (parent := title.getparent()) is not None and title.getnext() is None and parent is not content:
        if markup.text_of(parent) != markup.text_of(toggle):
            return None
        title = parent
    answer, before = title.getnext(), title.getprevious()
    lead = (parent.text if before is None else before.tail) if parent is not None else "gone"
    is_answered = answer is not None and answer.tag in {*markup.BLOCKS, "span"} - set(markup.HEADINGS)
    return title if is_answered and not (lead or "").strip() else None


def _retitle(title: Element, question: str) -> None:
    parent = title.getparent()
    title.clear(keep_tail=True)
    title.tag, title.text = "summary", question
    if parent is not None and parent.tag in ("div", "li", "section") and parent.get("role") != "main":
        parent.tag = "details"


def _structured(root: Element) -> Iterator[tuple[str, Element]]:
    for node in structured.nodes_of(root):
        accepted = next(iter(structured.every(node.get("acceptedAnswer"))), None)
        if isinstance(node.get("name"), str) and isinstance(accepted, dict) and accepted.get("text"):
            question = printable(markup.text_of(markup.parse("JSON-LD", printable(node["name"]))))
            answer = markup.parse("JSON-LD", printable(f"<div>{accepted['text']}</div>")).findall(".//div")[0]
            yield question, deepcopy(answer)
