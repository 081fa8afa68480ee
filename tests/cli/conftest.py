import json

import pytest


@pytest.fixture
def batch(candor, tmp_path):
    def run(command, cases, *arguments):
        file = tmp_path / "batch.jsonl"
        file.write_text("".join(json.dumps(case) + "\n" for case in cases))
        return [json.loads(line) for line in candor(command, "--batch", file, *arguments).splitlines()]

    return run
