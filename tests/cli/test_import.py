import json

import pytest

from bot.knowledge import library


@pytest.fixture
def catalogue(tmp_path):
    file = tmp_path / "products.csv"
    file.write_text("Name,Price,Description\nOak Tray,20,Oiled by hand.\nTin Cup,5,Holds a pint.\n")
    return file


@pytest.fixture
def imported(candor):
    return lambda *arguments: json.loads(candor("import", "--json", *arguments))


def test_importing_again_replaces_the_file_and_embeds_only_what_changed(candor, imported, catalogue):
    assert imported(catalogue).items() >= {"products": 2, "pages": 0, "skipped": 0, "added": 2}.items()
    assert imported(catalogue).items() >= {"added": 0, "changed": 0, "removed": 0, "embedded": 0}.items()

    catalogue.write_text("Name,Price,Description\nOak Tray,25,Oiled by hand.\nElm Bowl,9,\n")

    assert imported(catalogue).items() >= {"added": 1, "changed": 1, "removed": 1, "embedded": 1}.items()
    assert "$25" in candor("ask", "How much is the oak tray?")
    assert "$5" not in candor("ask", "How much is the tin cup?")


def test_a_dry_run_changes_nothing(candor, imported, catalogue):
    assert "2 added" in candor("import", "--dry-run", catalogue)
    assert imported(catalogue)["added"] == 2


def test_one_bad_file_stops_them_all(candor, imported, catalogue, tmp_path):
    with pytest.raises(SystemExit, match=r"missing\.csv: No such file"):
        candor("import", catalogue, tmp_path / "missing.csv")
    assert imported(catalogue)["added"] == 2


def test_a_crash_in_mid_import_leaves_the_old_catalogue_whole(candor, catalogue, monkeypatch):
    candor("import", catalogue)
    catalogue.write_text("Name,Price\nOak Tray,25\n")
    monkeypatch.setattr(library, "_flip", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        candor("import", catalogue)
    assert "$20" in candor("ask", "How much is the oak tray?")


@pytest.mark.parametrize("name", ["products (1).csv", "spring.csv"])
def test_a_product_that_a_later_file_unpublishes_is_no_longer_quoted(candor, catalogue, name):
    candor("import", catalogue)
    later = catalogue.with_name(name)
    later.write_text("Name,Price,Status\nOak Tray,20,draft\n")
    candor("import", later)
    assert "$20" not in candor("ask", "How much is the oak tray?")
