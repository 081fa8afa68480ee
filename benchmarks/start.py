"""Time the command's help, and a second start of the demo to its first answer.

python -m benchmarks.start
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests import programs
from tests.clients import Chat


def run(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def first_answer(home: str) -> float:
    start = time.perf_counter()
    subprocess.run(["make", "install"], check=True, capture_output=True)  # What `make demo` does first.
    options = {"env": os.environ | {"CANDOR_HOME": home}, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with programs.process(programs.CANDOR, "demo", "--port", "0", text=True, **options) as demo:
        address = next(link for line in demo.stdout for link in re.findall(r"http\S+", line)).rstrip("/")
        assert Chat(address).say("Does the skillet work on induction?")["decision"] == "answer"
        return time.perf_counter() - start


if __name__ == "__main__":
    python, helping = (
        median(run(*each) for _ in range(7)) for each in ([sys.executable, "-c", ""], [programs.CANDOR, "--help"])
    )
    print(f"candor --help: {helping:.2f} s, {helping / python:.1f} times an empty Python")
    with tempfile.TemporaryDirectory() as folder:
        empty, *warm = (first_answer(folder) for _ in range(4))
    importing = run(sys.executable, "-c", "import bot.llm, litellm")
    print(f"The demo: {median(warm):.1f} s, {median(warm) / importing:.1f} times litellm's import; {empty:.1f} s anew")
