"""Delete the embeddings that nothing uses. One that is wanted after all is only made again."""

from collections.abc import Iterator

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.core.database import Database
from bot.core.headings import with_heading
from bot.knowledge import import_choices, vectors
from bot.knowledge.lessons import approved_answers
from bot.knowledge.sources import extra_line, from_answer, key_of, product_name
from bot.runtime import MESSAGE_MODEL
from bot.runtime.encoders import Embedder
from models.knowledge import Embedding, Passage, Product
from models.lessons import Correction, Notice


def prune(db: Database, embedder: Embedder) -> None:
    models = [embedder.id, MESSAGE_MODEL.id]
    with db.read() as session:
        stored = set(session.scalars(select(Embedding.digest).where(Embedding.model.in_(models))))
        unused = stored.difference(map(vectors.digest, _texts_in_use(session)))
    for batch in vectors.batches(list(unused), 5000):
        with db.write() as session:
            session.execute(delete(Embedding).where(Embedding.model.in_(models), Embedding.digest.in_(batch)))
    with db.write() as session:
        session.execute(delete(Embedding).where(Embedding.model.not_in(models)))


def _texts_in_use(session: Session) -> Iterator[str]:
    """Those of imports that are still being staged are among them."""
    ticked = import_choices.load(session).ticked
    for title, category, extras in session.execute(select(Product.title, Product.category, Product.extras)):
        yield product_name(title, category)
        yield from (extra_line(name, extras[name]) for name in ticked if name in extras)
    reworded = dict(session.execute(select(Correction.passage, Correction.text)).all())
    lines = select(Passage.product, Passage.title, Passage.heading, Passage.text).execution_options(yield_per=5000)
    for product, title, heading, text in session.execute(lines):
        yield with_heading(heading, text)
        if reworded and (wording := reworded.get(key_of(product or title, heading, text))):
            yield with_heading(heading, wording)
    yield from (from_answer(answer).text for answer in approved_answers(session))
    yield from session.scalars(select(Notice.text))
