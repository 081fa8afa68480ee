"""Questions with their answers: a plain sheet, or a help desk's articles or macros, as a table or as JSON."""

import re
from copy import deepcopy
from html import escape
from typing import Any

from bot.knowledge.importers import cells, cutting, macros, markup, pages
from bot.knowledge.importers.catalogues.spreadsheet import PRICES
from bot.knowledge.importers.decoding import printable
from bot.knowledge.importers.limits import MOST_ROWS
from bot.knowledge.importers.links import safe_url, spell_out_contacts
from bot.knowledge.importers.markup import Element
from bot.knowledge.importers.products import refuse_if_many
from bot.knowledge.importers.statements import LONGEST_LINE
from bot.knowledge.importers.table import Layout, Row, Table, key, table_of
from bot.knowledge.records import Document, MacroRecord, PageRecord, TextLine, Unreadable

OTHER_COLUMNS = {
    "url": "html url|url|link",
    "draft": "draft|archived|archived datetime|internal|private|hidden|is internal",
    "published": "published|active|public|visible|comment mode is public",
    "state": "state|status|visibility status|visibility",
    "audience": "user segment id|user segment ids|user segment|restriction|visible to|audience",
}
ANSWERS = "answer|answers|a|reply|response|answer text"
BODIES = "body text|body|body html|article body|content|comment value html|comment value"
QUESTIONS = Layout(
    "questions and answers",
    {"question": "question|questions|q|faq|query|customer question", "answer": f"{ANSWERS}|{BODIES}"} | OTHER_COLUMNS,
    required=("question", "answer"),
)
ARTICLES = Layout(
    "articles",
    {"question": "title|article title|macro title|macro name|topic|name", "answer": f"{ANSWERS}|{BODIES}"}
    | OTHER_COLUMNS
    | {"price": f"{PRICES}|retail|cost|qty|sku|handle", "person": "email|phone|requester|customer|assignee|rating"},
    required=("question", "answer"),
    unless=("price", "person"),
)
"""Products, tickets and reviews have a title and a body too."""

PUBLIC = cells.YES | {"", "everyone", "all"}
NOTHING = ("", "null", "none", "everyone", "all", "public", "false", "no", "n", "0")
MACROS = "macros"
LISTS = ("articles", "macros", "data", "results")


def read_articles(name: str, table: Table) -> Document:
    are_macros = macros.FILE_NAME.search(name) or (table.layout.name == ARTICLES.name and macros.are_in(table))
    document = Document(name, MACROS if are_macros else table.layout.name)
    faults: list[str] = []
    for row in table.rows:
        if _is_private(row):
            document.skipped.append(f'{row.where}: "{row["question"]}": it is a draft, or not for every shopper')
        elif not (row["question"] and row["answer"]):
            is_a_fault = table.layout.name == QUESTIONS.name  # Many a macro only tags or assigns.
            (faults if is_a_fault else document.skipped).append(f"{row.where}: it lacks its question or its answer")
        else:
            _add(row, document)
    refuse_if_many(faults, len(table.rows))
    document.skipped.extend(faults)
    return document


def _add(row: Row, document: Document) -> None:
    title, root = " ".join(row["question"].split()), _parsed(row)
    is_a_macro = document.format == MACROS
    text = macros.text_of(root) if is_a_macro else markup.text_of(root)
    if unknown := macros.PLACEHOLDER.search(text):
        document.skipped.append(f'{row.where}: "{title}": Candor cannot fill in {unknown[0][:80]}')
    elif is_a_macro:
        document.macros.append(MacroRecord(title.replace("::", ": "), text))  # Zendesk's folders come before its name.
    else:
        document.pages.append(_page(title, root, safe_url(row["url"])))


def _is_private(row: Row) -> bool:
    is_marked = key(row["draft"]) not in NOTHING or key(row["audience"]) not in NOTHING
    return is_marked or not {key(row["published"]), key(row["state"])} <= PUBLIC


def _parsed(row: Row) -> Element:
    body = re.sub(r'<attribute key="([^"<>]*)"[^<>]*>', r"{{\1}}", row["answer"])
    if not re.search(r"</?[a-zA-Z][^<>]*>", body):
        body = escape(body, quote=False).replace("&amp;", "&").replace("\n", "<br>")
    return markup.parse(row.where, body)


def _page(title: str, root: Element, url: str) -> PageRecord:
    """A short answer is quoted whole."""
    url = "" if "/api/" in url else url  # Zendesk's `url` is for programs, and its `html_url` for people.
    if len(markup.text_of(root)) > LONGEST_LINE or root.find(".//table") is not None:
        return PageRecord(title, url, pages.under(title, cutting.lines_of(root, url)))
    links = tuple(link for line in cutting.lines_of(deepcopy(root), url) for link in line.links)
    spell_out_contacts(root)
    return PageRecord(title, url, [TextLine(title, markup.text_of(root), links=links)])


def table_of_json(name: str, whole: Any) -> Table:
    """As the APIs of Zendesk, Gorgias and Intercom give them."""
    items = _items(whole)
    if len(items) > MOST_ROWS:
        raise Unreadable(f"{name}: more than {MOST_ROWS:,} items. Split the file.")
    flat = [_flattened(item) for item in items]
    header = list(dict.fromkeys(column for item in flat for column in item))
    rows = ([item.get(column, "") for column in header] for item in flat)
    if not (table := table_of(name, [header, *rows], (QUESTIONS, ARTICLES))):
        raise Unreadable(f'{name}: this JSON holds no "products", and no articles with a "title" and a "body".')
    numbered = [Row(f"{name}, item {number}", row.fields) for number, row in enumerate(table.rows, 1)]
    return Table(name, table.layout, table.header, table.headers, numbered)


def _items(whole: Any) -> list[dict[str, Any]]:
    found = next((whole[name] for name in LISTS if name in whole), None) if isinstance(whole, dict) else whole
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _flattened(item: dict[str, Any]) -> dict[str, str]:
    """A macro's reply is one of its actions, and a Gorgias article's text is in its translation."""
    fields = item | (item["translation"] if isinstance(item.get("translation"), dict) else {})
    for action in _items(item.get("actions")):
        field, value, arguments = action.get("field"), action.get("value"), action.get("arguments")
        if action.get("name") == "setResponseText" and isinstance(arguments, dict):
            fields["body"] = arguments.get("body_html") or arguments.get("body_text")
        elif field in ("comment_value", "comment_value_html"):
            fields["body"] = value[-1] if isinstance(value, list) and value else value
        elif field == "comment_mode_is_public":
            fields["private"] = str(value).lower() == "false"
    audiences = [
        fields.pop(name, None) for name in ("user_segment_id", "user_segment_ids", "restriction", "visible_to")
    ]
    fields["audience"] = next(filter(None, audiences), None)
    return {name: "" if value is None else printable(str(value)) for name, value in fields.items()}
