"""What an audition and a calibration are tied to. When its digest changes, they are about another bot."""

import hashlib
import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Pipeline:
    model: str
    digest: str
    trust: str = "audition"
    """As in the setting `model_trust`."""


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
