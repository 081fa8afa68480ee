import json

import pytest

from bot.cli.home import open_home
from bot.desk import saved_replies
from bot.knowledge import library
from bot.knowledge.search import Knowledge
from bot.runtime import SHIPPED
from tests.standins.storefronts import ShopifyStorefront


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
    assert "25.00" in candor("ask", "How much is the oak tray?")
    assert "5.00" not in candor("ask", "How much is the tin cup?")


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
    assert "20.00" in candor("ask", "How much is the oak tray?")


@pytest.mark.parametrize("name", ["products (1).csv", "spring.csv"])
def test_a_product_that_a_later_file_unpublishes_is_no_longer_quoted(candor, catalogue, name):
    candor("import", catalogue)
    later = catalogue.with_name(name)
    later.write_text("Name,Price,Status\nOak Tray,20,draft\n")
    candor("import", later)
    assert "20.00" not in candor("ask", "How much is the oak tray?")


def test_an_unknown_table_is_refused_with_a_guess_and_its_map_is_remembered(candor, imported, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Nr;Ware;VK;Web\n1;Oak Tray;20,50;ja\n2;Tin Cup;5,00;nein\n")
    with pytest.raises(SystemExit, match=r"(?s)the column .Name. or .Price.*--column Ware=name --column VK=price"):
        candor("import", file)
    with pytest.raises(SystemExit, match='cannot be "cost"'):
        candor("import", file, "--column", "VK=cost")

    assert imported(file, *"--column Ware=name --column vk=price --column Web=visible".split())["products"] == 1
    file.write_text("Nr;Ware;VK;Web\n1;Oak Tray;21,50;ja\n2;Tin Cup;5,00;ja\n")
    assert imported(file)["products"] == 2
    assert "is 21.50" in candor("ask", "How much is the oak tray?")

    assert imported(file, "--dry-run", "--column", "Web=hidden")["products"] == 0


def test_a_column_that_is_said_to_be_something_else_is_left_unread(candor, imported, catalogue):
    with pytest.raises(SystemExit, match="No table has the columns Prize"):
        candor("import", catalogue, "--column", "Prize=price")
    catalogue.write_text("Name,Price,Promo\nOak Tray,20,Radio\n")
    assert imported(catalogue, "--column", "Promo=other")["documents"][0]["extras"] == {"Promo": "Radio"}


def test_the_report_names_thin_pages_disagreements_and_the_everyday_answers(candor, tmp_path):
    (tmp_path / "returns.md").write_text("# Returns\n\nYou can return any item within 30 days of delivery.")
    (tmp_path / "terms.md").write_text("# Terms\n\nItems can be returned within 14 days of delivery.")
    (tmp_path / "contact.md").write_text("# Contact us\n\nYou can contact us by email at help@example.com.")
    report = candor("import", *tmp_path.glob("*.md"))
    assert '"Terms" gave almost no text: 9 words' in report
    (disagreement,) = [line for line in report.splitlines() if "may disagree" in line]
    assert "30 days" in disagreement
    assert "14 days" in disagreement
    assert ("Pages disagree: " in report, "/admin/everyday" in report) == (True, True)


def quotes():
    db, _ = open_home()
    return [source.quote for source in Knowledge(db, SHIPPED).index().sources]


def test_a_page_with_nothing_to_read_is_named_and_the_rest_goes_in(candor, catalogue, tmp_path):
    (tmp_path / "shop/sizes_files").mkdir(parents=True)
    (tmp_path / "shop/sizes_files/theme.css").write_text("p { color: red }")
    (tmp_path / "shop/sizes.html").write_text("<h1>Sizes</h1><img src=chart.png>")
    (tmp_path / "shop/chart.png").write_bytes(b"\x89PNG\x00")

    report = candor("import", catalogue, tmp_path / "shop")

    assert "Left out sizes.html: it has no text to quote" in report
    assert "Left out chart.png: it is a picture" in report
    assert quotes() == ["Oiled by hand.", "Holds a pint."]
    with pytest.raises(SystemExit, match=r"nothing to import\. sizes\.html: it has no text"):
        candor("import", tmp_path / "shop/sizes.html")


def test_the_banner_of_saved_pages_is_kept_once_and_the_latest_holds(imported, tmp_path):
    def saved(name, limit):
        page = f"<header><p>Free post over ${limit}</p></header><main><p>All about {name}.</p></main>"
        (file := tmp_path / f"{name}.html").write_text(page)
        return file

    assert imported(saved("post", 50), saved("care", 50))["pages"] == 2
    imported(saved("post", 75))
    assert sorted(quotes()) == ["All about care.", "All about post.", "Free post over $75"]


def test_the_currency_is_set_only_along_with_the_import(candor, catalogue, tmp_path):
    with pytest.raises(SystemExit, match="three letters"):
        candor("import", catalogue, "--currency", "rupees")
    with pytest.raises(SystemExit, match="No such file"):
        candor("import", tmp_path / "missing.csv", "--currency", "EUR")
    candor("import", catalogue, "--currency", "EUR", "--dry-run")
    candor("import", catalogue)
    assert "is 20.00" in candor("ask", "How much is the oak tray?")
    candor("import", catalogue, "--currency", "inr")
    assert "₹20.00" in json.loads(candor("ask", "How much is the oak tray?"))["text"]


def test_each_page_of_a_help_desks_export_stays_and_a_new_export_replaces_its_own(imported, tmp_path):
    def exported(name, **articles):
        (file := tmp_path / name).write_text(json.dumps([{"title": t, "body": b} for t, b in articles.items()]))
        return file

    imported(exported("articles.json", Post="Daily.", Care="Oil it."))
    imported(exported("articles (1).json", Hours="Nine to five."))
    imported(exported("articles (2).json", Post="Weekly.", Care="Oil it."))
    assert sorted(quotes()) == ["Nine to five.", "Oil it.", "Weekly."]


@pytest.mark.parametrize(
    ("name", "before", "after", "loss"),
    [
        ("a.csv", "Name,Price,Description\nTray,2,Old.\nCup,5,", "Name,Price\nBowl,9", "2 of the 2 products"),
        ("a.md", "Old. You have a month to send anything back.", "Back soon.", "most of the text"),
    ],
)
def test_a_replacement_that_removes_most_asks_first(candor, imported, tmp_path, name, before, after, loss):
    (file := tmp_path / name).write_text(before)
    imported(file)
    file.write_text(after)
    with pytest.raises(SystemExit, match=f"would remove {loss}.*--yes"):
        candor("import", file)
    assert "Old." in quotes()
    imported(file, "--yes")
    assert "Old." not in quotes()


def test_macros_reach_agents_and_overwrite_no_reply_of_theirs(imported, tmp_path):
    (file := tmp_path / "macros.csv").write_text("Title,Body\nLost,Take 20% off.\nHello,Good day.")
    db, _ = open_home()
    with db.write() as session:
        saved_replies.save(session, "hello", "Hi there.")
    imported(file)
    file.write_text(file.read_text().replace("20", "10"))

    assert imported(file).items() >= {"macros": 1, "skipped": 1}.items()
    with db.read() as session:
        assert {each.title: each.text for each in saved_replies.every(session)} == {
            "Lost": "Take 10% off.",
            "hello": "Hi there.",
        }
    assert quotes() == []


def test_a_prestashop_list_that_cannot_mark_disabled_products_asks_first(candor, imported, tmp_path):
    header = "Product ID;Name;Reference;Price (tax excl.);Price (tax incl.);Quantity;Status"
    (file := tmp_path / "list.csv").write_text(f"{header}\n1;Tray;T;10;12;4;0\n2;Cup;C;5;6;0;1")
    with pytest.raises(SystemExit, match="does not mark disabled products"):
        candor("import", file)
    assert imported(file, "--yes")["products"] == 2
    file.write_text(f"{header}\n1;Tray;T;10;12;4;0\n2;Cup;C;5;6;0;1\n3;Pot;P;5;6;9;1")
    assert imported(file)["products"] == 2


def test_an_address_alone_is_enough_for_a_cited_answer(candor):
    with ShopifyStorefront() as site:
        assert "3 products, 4 variants, 4 pages" in candor("import", site.url)
        site.pages["/policies/refund-policy"] = "<p>Back soon.</p>"
        assert "the earlier text is kept" in candor("import", site.url)
    reply = json.loads(candor("ask", "How many days do I have to return something?"))
    assert "45 days" in reply["draft"]
    assert reply["sources"][0]["url"] == f"{site.url}/policies/refund-policy"
