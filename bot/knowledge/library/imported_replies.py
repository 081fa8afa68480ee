"""Keep a file's macros as agents' saved replies."""

from dataclasses import replace

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.knowledge.records import Document, MacroRecord
from models.lessons import LONGEST_REPLY, LONGEST_REPLY_TITLE, MOST_REPLIES, SavedReply

FOR_AGENTS = "Macros are saved replies for agents. The bot does not quote them."


def fitting(session: Session, documents: list[Document]) -> list[Document]:
    """Without the macros that there is no room for. Nobody's own reply is overwritten."""
    replaced = [document.name for document in documents]
    staying = select(SavedReply.title).where(SavedReply.document.is_(None) | SavedReply.document.not_in(replaced))
    titles = {title.casefold() for title in session.scalars(staying)}
    return [_fitted(document, titles) if document.macros else document for document in documents]


def _fitted(document: Document, titles: set[str]) -> Document:
    kept, skipped = [], []
    for macro in document.macros:
        title = macro.title[-LONGEST_REPLY_TITLE:].strip()  # Its folders come first, and matter least.
        if title.casefold() in titles:
            skipped.append(f'"{title}": there is a saved reply with this title already')
        elif len(macro.text) > LONGEST_REPLY:
            skipped.append(f'"{title}": it is over {LONGEST_REPLY:,} characters')
        elif len(titles) >= MOST_REPLIES:
            skipped.append(f'"{title}": there can be {MOST_REPLIES} saved replies')
        else:
            kept.append(MacroRecord(title, macro.text))
            titles.add(title.casefold())
    return replace(document, macros=kept, skipped=[*skipped, *document.skipped], notes=[FOR_AGENTS, *document.notes])


def store(session: Session, name: str, macros: list[MacroRecord]) -> None:
    session.execute(delete(SavedReply).where(SavedReply.document == name))
    session.add_all(SavedReply(title=macro.title, text=macro.text, document=name) for macro in macros)
