import os
import re
import signal
import subprocess

import pytest

from bot import demo
from tests import programs
from tests.clients import call


def test_the_demo_prints_two_links_that_work_and_stops_quietly(tmp_path):
    options = {"env": os.environ | {"CANDOR_HOME": str(tmp_path)}, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with programs.process(programs.CANDOR, "demo", "--port", "0", text=True, **options) as running:
        links = (link for line in running.stdout for link in re.findall(r"http\S+", line))
        assert "Harbor Teapot" in call("GET", next(links)).text
        assert "Sample data" in call("GET", next(links), follow_redirects=True).text
        running.send_signal(signal.SIGINT)
        assert "Traceback" not in running.communicate(timeout=30)[1]


def test_the_demo_never_writes_into_a_real_shop(candor):
    candor("import", demo.FOLDER / "shipping.md")
    with pytest.raises(SystemExit, match="holds a real shop"):
        candor("demo", "--port", "0")
