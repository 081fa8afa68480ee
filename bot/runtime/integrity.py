"""Whether a converted model's files are still as they were written."""

import hashlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import ctranslate2
import numpy as np
from pydantic import BaseModel, TypeAdapter
from tokenizers import Tokenizer

MANIFEST = "manifest.json"


class FileRecord(BaseModel):
    size: int
    modified: int
    sha256: str


ENTRIES = TypeAdapter(dict[str, FileRecord])


def record(folder: Path) -> None:
    files = (file for file in folder.iterdir() if file.name != MANIFEST and not file.name.startswith("vectors-"))
    (folder / MANIFEST).write_bytes(ENTRIES.dump_json({file.name: _entry(file) for file in files}))


def is_whole(folder: Path, *, thorough: bool = False) -> bool:
    """Unless `thorough`, a file is read only if its time has changed."""
    try:
        entries = ENTRIES.validate_json((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):  # Earlier releases wrote none.
        return _adopt(folder)
    return all(_matches(folder / name, entry, thorough=thorough) for name, entry in entries.items())


def _matches(file: Path, entry: FileRecord, *, thorough: bool) -> bool:
    if not file.exists() or file.stat().st_size != entry.size:
        return False
    is_untouched = file.stat().st_mtime_ns == entry.modified
    return (is_untouched and not thorough) or _entry(file).sha256 == entry.sha256


def _adopt(folder: Path) -> bool:
    """Take a model that loads for a whole one."""
    try:
        Tokenizer.from_file(str(folder / "tokenizer.json"))
        if (folder / "shared_vocabulary.json").exists():
            ctranslate2.Translator(str(folder))
        else:
            ctranslate2.Encoder(str(folder))
            dict(np.load(BytesIO((folder / "head.npz").read_bytes())))
    except Exception:  # The tokenizer raises a bare one.
        return False
    with suppress(OSError):  # The cache may be read-only.
        record(folder)
    return True


def _entry(file: Path) -> FileRecord:
    with file.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    return FileRecord(size=file.stat().st_size, modified=file.stat().st_mtime_ns, sha256=digest)
