"""An audition and a calibration are tied to the model, its prompts and its settings."""

from dataclasses import fields, replace

import pytest

from bot.core.settings import Settings
from bot.knowledge.importers import read
from bot.knowledge.library import import_documents
from bot.runtime import SHIPPED, Encoders
from bot.turn.check_request import Check
from bot.turn.fingerprint import fingerprint
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from bot.turn.text_check import check_text
from tests.web.conftest import SHIPPING, WRAPPING


@pytest.mark.quick
@pytest.mark.parametrize(
    ("change", "differs"), [({"reasoning": True}, True), ({"model": "x/y"}, True), ({"public_url": "x"}, False)]
)
def test_it_follows_what_shapes_a_draft(tmp_path, change, differs):
    assert (fingerprint(Settings(home=tmp_path)) != fingerprint(Settings(home=tmp_path, **change))) is differs


@pytest.mark.quick
def test_another_prompt_changes_only_a_hosted_models(tmp_path, monkeypatch):
    both = [Settings(home=tmp_path), Settings(home=tmp_path, model="openai/any")]
    before = [fingerprint(settings) for settings in both]
    monkeypatch.setattr("bot.answers.prompt.ALL", ("Be brief.",))
    assert [fingerprint(settings) == old for settings, old in zip(both, before, strict=True)] == [True, False]


def test_a_shop_reads_with_the_encoders_that_it_is_given(db, tmp_path, monkeypatch):
    names = [each.name for each in fields(Encoders) if each.name != "multilingual_embedder"]
    own = replace(SHIPPED, **{name: lambda model=getattr(SHIPPED, name)(): model for name in names})  # noqa: B008
    assert fingerprint(Settings(home=tmp_path), own) != fingerprint(Settings(home=tmp_path))
    for name in names:
        monkeypatch.setitem(vars(SHIPPED), name, lambda: 1 / 0)
    import_documents(db, [read("shipping.md", SHIPPING)], encoders=own)
    assert "$6" in OfflineChat(Shop(db, Settings(home=tmp_path), own)).say(WRAPPING).text
    check = Check(question=WRAPPING, sources=["Gift wrapping costs $6."], text="It costs $9.")
    assert check_text(check, own).decision != "answer"
