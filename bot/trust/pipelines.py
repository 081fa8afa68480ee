"""What a certificate rests on, as digests. When one changes, the certificate is about another bot."""

import hashlib
import json
from dataclasses import dataclass

from sqlalchemy import func, select, union_all
from sqlalchemy.orm import Session

from bot.core import revisions
from bot.core.profile import load_profile
from bot.core.revisions import Counted
from models.base import now
from models.knowledge import Generation
from models.lessons import Correction, Notice, SavedAnswer
from models.settings import Setting


@dataclass(frozen=True)
class Pipeline:
    model: str
    digest: str
    trust: str = "audition"
    """As in the setting `model_trust`."""


def knowledge_digest(session: Session) -> str:
    """Importing the same files again leaves it as it is."""
    imported = {live.document: live.fingerprints for live in session.scalars(select(Generation).where(Generation.live))}
    intents = session.get(Setting, "intents")
    profile = load_profile(session)
    voice = [profile.tone, profile.guidance] if profile.tone or profile.guidance else []
    return digest_of([imported, _lessons(session), intents.value if intents else {}, *voice])


def _lessons(session: Session) -> str:
    """Certificates store a digest of this. With the counter at 0 it is as it was before there was a counter."""
    edits = union_all(
        select(func.count(), func.max(SavedAnswer.updated_at)),
        select(func.count(), func.max(Correction.updated_at)),
        select(func.count(), func.max(Notice.updated_at)).where(Notice.expires_at > now()),
    )
    return f"{tuple(session.execute(edits))}{revisions.current(session, Counted.LESSONS) or ''}"


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
