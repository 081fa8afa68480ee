"""Pages: HTML, Markdown, plain text, PDF and question-and-answer sheets. Each becomes HTML, then lines."""

import io
import re
from html import escape
from pathlib import PurePath
from statistics import median

from markdown_it import MarkdownIt

from bot.knowledge.importers import markup
from bot.knowledge.importers.limits import LARGEST_PAGE, MOST_PDF_PAGES
from bot.knowledge.importers.table import Layout, Table
from bot.knowledge.records import Line, PageRecord, Unreadable

QUESTIONS = Layout(
    "questions and answers",
    {"question": "question|questions|q|faq", "answer": "answer|answers|a|reply|response", "url": "url|link"},
    required=("question", "answer"),
)
FURNITURE = (
    "//nav | //aside | //dialog | //button[not(@aria-expanded)] | //form[.//input[@type!='hidden']][not(.//h1)]"
    " | //header[not(.//h1)] | //footer | //*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
FURNITURE_NAMES = re.compile(
    r"(?:^|[\s_-])(nav|navbar|navigation|menu|breadcrumbs?|footer|sidebar|cookies?|newsletter|announcement|promo"
    r"|skip|sr-only|visually-hidden)(?:$|[\s_-])"
)


def safe_url(url: str) -> str:
    """The address if a browser may be sent to it; never javascript: or the like."""
    return url if re.match(r"https?://\S+$|/(?![/\\])\S*$", url, re.I) else ""


def from_html(name: str, text: str, url: str = "") -> PageRecord:
    root = markup.parse(name, text)
    url = url or next(iter(root.xpath("//link[@rel='canonical']/@href")), "")
    title = re.split(r" [|\u2013\u2014-] ", " ".join((root.findtext(".//title") or "").split()))[0]
    content = next(iter(root.xpath("//main | //*[@role='main']")), root)
    whole = len(markup.text_of(content))
    named = [e for e in content.iterdescendants() if FURNITURE_NAMES.search(f"{e.get('class')} {e.get('id')}".lower())]
    # A wrapper with a class such as "has-sidebar" holds the page itself, and stays.
    for element in root.xpath(FURNITURE) + [e for e in named if len(markup.text_of(e)) < whole / 2]:
        if element.getparent() is not None:
            element.drop_tree()
    return _page(name, content, title, url)


def from_markdown(name: str, text: str) -> PageRecord:
    if len(text) > LARGEST_PAGE:
        raise Unreadable(f"{name}: the text is over {LARGEST_PAGE >> 20} MB. Split it.")
    front: dict[str, str] = {}
    if match := re.match(r"\s*---[ \t]*\n(\w+:.*?\n)---[ \t]*\n", text, re.S):
        front = {k.lower(): v.strip(" '\"") for k, v in re.findall(r"^(\w+):(.*)$", match[1], re.M)}
        text = text[match.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # Only a link's words are kept.
    root = markup.parse(name, parser.render(re.sub(r"^([ \t]*)[\u2022\u25cf\u25aa]", r"\1- ", text, flags=re.M)))
    # Text files, and pages converted from the web, mark a heading only by setting a few words apart.
    for paragraph in root.xpath("/html/body/p"):
        line = markup.text_of(paragraph)
        if paragraph.getnext() is not None and re.fullmatch(r"[A-Z][^.:!\d]{2,70}", line) and len(line.split()) < 10:
            paragraph.tag = "h1" if paragraph.getprevious() is None else "h6"
    return _page(name, root, front.get("title", ""), front.get("url", ""))


def from_pdf(name: str, data: bytes, url: str = "") -> PageRecord:
    boxes = _pdf_boxes(name, data)
    if not boxes:
        raise Unreadable(f"{name}: the PDF holds no text. If it is a scan, run it through OCR first.")
    usual = median(size for size, text in boxes for _ in text.split())
    levels = sorted({size for size, _ in boxes if size > usual * 1.1}, reverse=True)
    parts = []
    for size, text in boxes:
        tag = f"h{min(levels.index(size) + 1, 6)}" if size in levels and len(text) < 120 else "p"
        broken_at_bullets = re.sub(r"\n(?=[\u2022*-] )", "<br>", escape(text))
        parts.append(f"<{tag}>{broken_at_bullets}</{tag}>")
    return _page(name, markup.parse(name, "".join(parts)), "", url)


def from_questions(table: Table) -> list[PageRecord]:
    pages = []
    for row in table.rows:
        if row["question"] and row["answer"]:
            answer = markup.text_of(markup.parse(row.where, row["answer"]))
            pieces = [answer] if len(answer) <= markup.LONGEST_LINE else markup.statements(answer)
            question = " ".join(row["question"].split())
            pages.append(PageRecord(question, safe_url(row["url"]), [Line(question, piece) for piece in pieces]))
    return pages


def _page(name: str, content: markup.Element, title: str, url: str) -> PageRecord:
    first = content.find(".//h1")
    title = markup.text_of(first) if first is not None and markup.text_of(first) else title
    title = title or re.sub(r"[-_]+", " ", PurePath(name).stem).capitalize()
    # A list or paragraph of nothing but links is a menu or a table of contents.
    for element in content.xpath(".//li[.//a] | .//p[.//a]"):
        own = element.xpath(".//text()[not(ancestor::a)]")
        if not re.search(r"\w", "".join(own)) and not element.xpath(
            ".//a[contains(@href, 'mailto:') or contains(@href, 'tel:')]"
        ):
            element.drop_tree()
    lines = [
        line
        if line.heading.startswith(title)
        else Line(markup.HEADING_JOINT.join(filter(None, [title, line.heading])), line.text)
        for line in markup.lines_of(content)
    ]
    return PageRecord(title, safe_url(url), lines)


def _pdf_boxes(name: str, data: bytes) -> list[tuple[int, str]]:
    """Each paragraph of a PDF, with its type size."""
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LTChar, LTTextBox
    from pdfminer.pdfpage import PDFPage

    boxes = []
    try:
        if sum(1 for _ in PDFPage.get_pages(io.BytesIO(data), maxpages=MOST_PDF_PAGES + 1)) > MOST_PDF_PAGES:
            raise Unreadable(f"{name}: the PDF has more than {MOST_PDF_PAGES} pages. Split it.")
        for page in extract_pages(io.BytesIO(data)):
            for box in page:
                if isinstance(box, LTTextBox) and re.search(r"[^\W\d]", box.get_text()):
                    size = median(char.size for line in box for char in line if isinstance(char, LTChar))
                    boxes.append((round(size), box.get_text().replace("\x00", "").strip()))
    except Unreadable:
        raise
    except Exception as error:  # pdfminer raises all sorts on a damaged file.
        raise Unreadable(f"{name}: the PDF is damaged or locked with a password ({type(error).__name__}).") from error
    return boxes
