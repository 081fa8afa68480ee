"""Bearer secrets. Only their hashes are stored, so a copy of the database lets nobody in."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
