import pytest

from bot.knowledge.importers import fetching


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(fetching, "FIRST_WAIT", 0)
