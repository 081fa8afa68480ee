"""Parse a packed file in a process of its own. A few kilobytes of PDF or Word can unpack to gigabytes."""

import importlib
import pickle
import resource
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from lxml import etree

from bot.knowledge.importers.limits import MEGABYTE, memory_for, seconds_for
from bot.knowledge.records import Unreadable


def read(parser: str, name: str, data: bytes) -> Any:
    """`parser` names a function of this package, such as "pdfs.as_html". Only the other process imports it."""
    # -P keeps the working folder, which may be full of uploads, from being searched for modules.
    command = [
        sys.executable,
        "-P",
        "-c",
        f"import sys; sys.path[:0] = sys.argv[1:]; import {__name__} as m; m.serve()",
    ]
    request = pickle.dumps((parser, name, data))
    done = subprocess.run([*command, str(Path(__file__).parents[3])], input=request, capture_output=True, check=False)
    if done.returncode == -signal.SIGXCPU:
        raise _too_much(name, f"{seconds_for(len(data))} seconds")
    if done.returncode:
        raise _too_much(name, f"{memory_for(len(data)) // MEGABYTE:,} MB of memory")
    result = pickle.loads(done.stdout)
    if isinstance(result, Unreadable):
        raise result
    return result


def serve() -> None:
    parser, name, data = pickle.load(sys.stdin.buffer)
    module, _, function = parser.partition(".")
    parse = getattr(importlib.import_module(f"{__package__}.{module}"), function)
    seconds, memory = seconds_for(len(data)), memory_for(len(data))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(
        resource.RLIMIT_CPU, (seconds, seconds + 1)
    )  # Unlike the clock, a busy server does not use it up.
    if sys.platform == "linux":  # macOS refuses this limit.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        result = parse(name, data)
    except Unreadable as refusal:
        if _ran_out_of_memory(refusal):
            raise
        result = refusal
    pickle.dump(result, sys.stdout.buffer)


def _ran_out_of_memory(error: BaseException | None) -> bool:
    """Parsers wrap whatever goes wrong in errors of their own."""
    if isinstance(error, etree.XMLSyntaxError):
        return error.code == etree.ErrorTypes.ERR_NO_MEMORY
    return error is not None and (isinstance(error, MemoryError) or _ran_out_of_memory(error.__context__))


def _too_much(name: str, limit: str) -> Unreadable:
    return Unreadable(f"{name}: reading it takes more than {limit}, too much for its size. Save it again, or split it.")
