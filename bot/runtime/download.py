"""Fetch a model from Hugging Face once, convert it, and keep only the converted copy."""

import logging
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from bot.core.errors import CandorError
from bot.runtime import integrity

log = logging.getLogger(__name__)

FILES = ("config.json", "tokenizer.json", "model.safetensors")


class ModelUnavailable(CandorError):
    pass


@dataclass(frozen=True)
class Checkpoint:
    job: str
    repository: str
    revision: str
    """A commit, so that shipped calibrators keep matching the weights that they were fitted on."""
    tuning: Path | None = None
    """A low-rank change to the weights, made by a script in training/."""

    @property
    def id(self) -> str:
        tuned = f"-{zlib.crc32(self.tuning.read_bytes()):08x}" if self.tuning else ""
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}{tuned}"


def cache_folder() -> Path:
    return Path(os.environ.get("CANDOR_MODEL_CACHE") or user_cache_path("candor") / "models")


def ensure(checkpoint: Checkpoint, *, thorough: bool = False) -> Path:
    """The folder of the converted model, which is made first if it is missing or damaged."""
    folder = cache_folder() / checkpoint.id
    if integrity.is_whole(folder, thorough=thorough):
        return folder
    is_damaged = folder.exists()
    if is_damaged:
        log.warning("The %s in %s is damaged, and will be downloaded again", checkpoint.job, folder)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not integrity.is_whole(folder, thorough=thorough):
                _build(checkpoint, folder)
    except Exception as error:  # The hub client's errors change with its HTTP library, and the converter's are bare.
        found = f"{folder} is damaged. " if is_damaged else ""
        raise ModelUnavailable(
            f"{found}Could not download {checkpoint.repository} from Hugging Face: {error}\n"
            f"Check the connection and the disk, or copy the folder {checkpoint.id} from another machine "
            f"into {cache_folder()}."
        ) from error
    return folder


def _build(checkpoint: Checkpoint, folder: Path) -> None:
    from bot.runtime.convert import convert

    columns = (TextColumn("{task.description:<36}"), BarColumn(24), DownloadColumn())
    with _scratch(Path(f"{folder}.partial")) as source, Progress(*columns, console=Console(stderr=True)) as progress:
        converted = source / "converted"
        converted.mkdir()
        _download(checkpoint, source, progress)
        progress.update(progress.task_ids[0], description=f"Converting the {checkpoint.job}")
        convert(source, converted, checkpoint.tuning)
        integrity.record(converted)
        progress.update(progress.task_ids[0], description=f"The {checkpoint.job} is ready")
        # The folder appears whole or not at all, so an interrupted run leaves nothing half-made.
        shutil.rmtree(folder, ignore_errors=True)
        converted.rename(folder)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """Its name is fixed, so that the next run clears what a killed one has left."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _download(checkpoint: Checkpoint, folder: Path, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    task = progress.add_task(f"Downloading the {checkpoint.job}", total=None)

    class Quiet(tqdm):  # type: ignore[misc]
        def __init__(self, *, total: int | None = None, **_: object) -> None:
            super().__init__(total=total, disable=True)

    class Bar(Quiet):
        """Passes the hub client's progress on to our own bar, which also works when stderr is not a terminal."""

        def __init__(self, *, total: int | None = None, initial: int = 0, **_: object) -> None:
            super().__init__(total=total)
            progress.reset(task, total=total, completed=initial)

        def update(self, n: float = 1) -> None:
            progress.advance(task, n)

    for name in FILES:
        bar = Bar if name == FILES[-1] else Quiet  # The weights are all but a sliver of it.
        hf_hub_download(checkpoint.repository, name, revision=checkpoint.revision, local_dir=folder, tqdm_class=bar)
