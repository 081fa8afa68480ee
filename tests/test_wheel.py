import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests import programs
from tests.clients import Chat, call


def test_the_wheel_runs_the_demo_from_an_empty_folder(tmp_path):
    def run(*arguments):
        subprocess.run(
            [sys.executable, "-m", *arguments], cwd=Path(__file__).parents[1], check=True, capture_output=True
        )

    run("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    venv.create(own := tmp_path / "venv", symlinks=True)
    run("pip", "--python", own / "bin/python", "install", "--no-index", "--no-deps", *tmp_path.glob("*.whl"))
    # It borrows the dependencies. A folder named in this way has its own .pth files ignored, the checkout's among them.
    (next(own.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    version = subprocess.check_output([own / "bin/candor", "--version"], text=True).strip()
    assert list(tmp_path.glob(f"*-{version}-*.whl"))

    (empty := tmp_path / "empty").mkdir()
    environment = os.environ | {"CANDOR_HOME": str(tmp_path / "home"), "PYTHONPATH": ""}
    options = {"cwd": empty, "env": environment, "stdout": subprocess.PIPE, "text": True}
    with programs.process(own / "bin/candor", "demo", "--port", "0", **options) as running:
        links = (link for line in running.stdout for link in re.findall(r"http\S+", line))
        assert (
            "induction"
            in Chat(storefront := next(links).rstrip("/")).say("Does the skillet work on induction?")["text"]
        )
        assert call("GET", f"{storefront}/widget/chat.css").is_success
        assert "Sample data" in call("GET", next(links), follow_redirects=True).text
    assert list(empty.iterdir()) == []
