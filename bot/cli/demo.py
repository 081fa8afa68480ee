from decimal import Decimal

from sqlalchemy import select

from bot import demo
from bot.cli.samples import forget_samples
from bot.core.database import Database
from bot.core.errors import CandorError
from bot.core.profile import Profile, changed, load_profile, save_profile
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from models.conversations import Conversation
from models.knowledge import Generation

PROFILE = Profile(
    name=demo.NAME,
    currency="USD",
    is_demo=True,
    contact_email="help@example.com",
    return_days=45,
    return_fee=Decimal(6),
    exchange_fee=Decimal(0),
    fee_note="Outside the United States, you pay the postage instead.",
    return_instructions="Pack the items in their original packaging, with a note of your order number.",
    return_address="Wrenfield Returns\n1 Example Street\nPortland, OR 97201",
    return_link="https://returns.example.com/{order}",
)


def load_demo_shop(db: Database) -> None:
    with db.write() as session:
        if not load_profile(session).is_demo:
            if session.scalar(select(Generation.id).limit(1)) or session.scalar(select(Conversation.id).limit(1)):
                raise CandorError(
                    "This data folder holds a real shop. Unset CANDOR_HOME and CANDOR_DATABASE_URL for the demo."
                )
            save_profile(session, PROFILE)
    import_documents(db, [read_file(path) for path in demo.files()])


def leave_the_demo(db: Database) -> None:
    """A demo's folder that is served as a shop becomes one: no sample counts, and no shopper is shown a score."""
    with db.write() as session:
        if load_profile(session).is_demo:
            forget_samples(session)
            save_profile(session, changed(load_profile(session), is_demo=False))
