"""A certificate follows the bot's behaviour."""

import json
import os
import tomllib
from dataclasses import fields, replace
from pathlib import Path

import pytest

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.runtime import SHIPPED, Encoders
from bot.turn import fingerprint as taking
from bot.turn.check_request import Check
from bot.turn.fingerprint import DECISIONS, fingerprint
from bot.turn.inquiry import Inquiry
from bot.turn.pipeline import respond
from bot.turn.shop import Shop
from bot.turn.text_check import check_text, verify_text

PROBES = tomllib.loads((Path(__file__).parent / "probes.toml").read_text("utf-8"))


@pytest.fixture
def decided(db, tmp_path, hosted):
    """Scores are left out, since they vary with the processor. The stand-in verifier approves everything."""

    def decide(encoders):
        import_documents(db, [read(name, text.encode()) for name, text in PROBES["files"].items()], encoders=encoders)
        shop = Shop(db, Settings(home=tmp_path, audit_share=0), encoders)
        verifying = Shop(db, Settings(home=tmp_path, **hosted.settings()), encoders)
        replies = {message: respond(Inquiry(message), shop) for message in PROBES["messages"]}
        checks = [Check(**draft) for draft in PROBES["drafts"]]
        return {
            "messages": {
                message: " | ".join([reply.decision, reply.tag.risk, *(each.quote for each in reply.shown_sources)])
                for message, reply in replies.items()
            },
            "drafts": [f"{check_text(c, encoders).decision} | {verify_text(c, verifying).decision}" for c in checks],
        }

    return decide


def test_code_that_decides_otherwise_must_void_every_certificate(decided):
    """After a change that is meant, run this with WRITE_DECISIONS=1."""
    now, before = decided(SHIPPED), json.loads(DECISIONS.read_text("utf-8"))
    if os.environ.get("WRITE_DECISIONS"):
        DECISIONS.write_text(json.dumps(now, indent=1) + "\n", "utf-8")
    assert now == before


@pytest.mark.quick
def test_other_decisions_give_another_fingerprint(tmp_path, monkeypatch):
    before = fingerprint(Settings(home=tmp_path))
    monkeypatch.setattr(taking, "DECISIONS", tmp_path / "decisions.json")
    taking.DECISIONS.write_text('{"messages": {}}')
    assert fingerprint(Settings(home=tmp_path)) != before


@pytest.mark.quick
def test_another_prompt_voids_only_a_hosted_models_certificate(tmp_path, monkeypatch):
    both = [Settings(home=tmp_path), Settings(home=tmp_path, model="openai/any")]
    before = [fingerprint(settings) for settings in both]
    monkeypatch.setattr("bot.answers.prompt.ALL", ("Be brief.",))
    assert [fingerprint(settings) == old for settings, old in zip(both, before, strict=True)] == [True, False]


def test_a_shop_reads_with_the_encoders_that_it_is_given(decided, tmp_path, monkeypatch):
    names = [each.name for each in fields(Encoders) if each.name != "multilingual_embedder"]
    own = replace(SHIPPED, **{name: lambda model=getattr(SHIPPED, name)(): model for name in names})  # noqa: B008
    assert fingerprint(Settings(home=tmp_path), own) != fingerprint(Settings(home=tmp_path))
    for name in names:
        monkeypatch.setitem(vars(SHIPPED), name, lambda: 1 / 0)
    assert decided(own) == json.loads(DECISIONS.read_text("utf-8"))
