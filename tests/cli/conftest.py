import json
import sys

import pytest

from bot.cli import main


@pytest.fixture
def candor(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty data folder, and returns its output. A failure raises SystemExit."""
    monkeypatch.setenv("CANDOR_HOME", str(tmp_path / "home"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["candor", *map(str, arguments)])
        try:
            main()
        except SystemExit as ending:
            if ending.code:
                raise
        return capsys.readouterr().out

    return run


@pytest.fixture
def batch(candor, tmp_path):
    def run(command, cases, *arguments):
        file = tmp_path / "batch.jsonl"
        file.write_text("".join(json.dumps(case) + "\n" for case in cases))
        return [json.loads(line) for line in candor(command, "--batch", file, *arguments).splitlines()]

    return run
