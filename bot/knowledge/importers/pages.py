"""Pages: HTML, Markdown, plain text, PDF and Word. Each becomes HTML, then lines."""

import re
from dataclasses import replace
from pathlib import PurePath

from markdown_it import MarkdownIt

from bot.core.headings import HEADING_JOINT
from bot.knowledge.importers import accordions, capped, cutting, markup, pictures, sites, themes
from bot.knowledge.importers.limits import LARGEST_PAGE
from bot.knowledge.importers.links import safe_url
from bot.knowledge.records import Link, PageRecord, TextLine, Unreadable

BARE_HEADING = re.compile(r"[A-Z][^.:!\d]{2,70}")
OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
THE_FORM = re.compile(r"\bform\b", re.I)


def from_html(name: str, text: str, url: str = "") -> PageRecord:
    root = markup.parse(name, text)
    url = url or _address_of(root)
    title = re.split(r" [|\u2013\u2014-] ", " ".join((root.findtext(".//title") or "").split()))[0]
    site, content = sites.site_of(root, text), themes.content_of(root)
    pictures.put_into_words(root)
    accordions.unfold(root, content)
    around = themes.take_apart(root, content)
    has_a_form = bool(content.xpath(".//form//textarea"))
    page = _page(name, content, title, url)
    facts = [line for part in around for line in themes.facts_in(part, page.url)]
    lines = [_linked_to_the_form(line, page.url) for line in page.lines] if has_a_form and page.url else page.lines
    return replace(page, lines=lines, site=replace(site, facts=tuple(facts)))


def _address_of(root: markup.Element) -> str:
    """A site copier points every link at its own files, "faq.html" for "/pages/faq". That is undone here."""
    stated = [str(each).strip() for each in root.xpath(OWN_ADDRESS)]
    url = next(filter(safe_url, stated), "")
    if url and not url.endswith(".html") and any(each.endswith(".html") for each in stated):
        for anchor in root.xpath("//a[contains(@href, '.html') and not(contains(@href, '//'))]"):
            anchor.set("href", re.sub(r"(?:(?<![\w-])index)?\.html\b", "", anchor.get("href")))
    return url


def _linked_to_the_form(line: TextLine, url: str) -> TextLine:
    """A chat has no form below, so "fill out the form" leads to the page that does."""
    found = THE_FORM.search(line.text)
    return replace(line, links=(Link(found[0], url),)) if found and not line.links else line


def from_markdown(name: str, text: str) -> PageRecord:
    if len(text) > LARGEST_PAGE:
        raise Unreadable(f"{name}: the text is over {LARGEST_PAGE >> 20} MB. Split it.")
    front: dict[str, str] = {}
    if match := re.match(r"\s*---[ \t]*\n(\w+:.*?\n)---[ \t]*\n", text, re.S):
        front = {k.lower(): v.strip(" '\"") for k, v in re.findall(r"^(\w+):(.*)$", match[1], re.M)}
        text = text[match.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # `links` decides which are safe.
    root = markup.parse(name, parser.render(re.sub(r"^([ \t]*)[\u2022\u25cf\u25aa]", r"\1- ", text, flags=re.M)))
    # Text files, and pages converted from the web, mark a heading only by setting a few words apart.
    for paragraph in root.xpath("/html/body/p"):
        line = markup.text_of(paragraph)
        if paragraph.getnext() is not None and BARE_HEADING.fullmatch(line) and len(line.split()) < 10:
            paragraph.tag = "h1" if paragraph.getprevious() is None else "h6"
    return _page(name, root, front.get("title", ""), front.get("url", ""))


def from_pdf(name: str, data: bytes, url: str = "") -> PageRecord:
    return _page(name, markup.parse(name, capped.read("pdfs.as_html", name, data)), "", url)


def from_word(name: str, data: bytes, url: str = "") -> PageRecord:
    root = markup.parse(name, capped.read("word.as_html", name, data))
    for paragraph in root.xpath("/html/body/p[following-sibling::*]"):
        line = markup.text_of(paragraph)
        if paragraph.getprevious() is None and BARE_HEADING.fullmatch(line) and len(line.split()) < 5:
            paragraph.tag = "h1"
        elif line.endswith("?") and len(line) <= accordions.LONGEST_QUESTION:
            paragraph.tag = "dt"
    return _page(name, root, "", url)


def _page(name: str, content: markup.Element, title: str, url: str) -> PageRecord:
    first = content.find(".//h1")
    title = markup.text_of(first) if first is not None and markup.text_of(first) else title
    title = title or re.sub(r"[-_]+", " ", PurePath(name).stem).capitalize()
    themes.drop_menus(content)
    url = safe_url(url)
    return PageRecord(title, url, under(title, cutting.lines_of(content, url)))


def under(title: str, lines: list[TextLine]) -> list[TextLine]:
    return [
        line
        if line.heading.startswith(title)
        else replace(line, heading=HEADING_JOINT.join(filter(None, [title, line.heading])))
        for line in lines
    ]
