"""The samples hold one small shop, as each platform would export it."""

import csv
import io
import re
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.knowledge.importers import read, read_file
from bot.knowledge.records import Unreadable

SAMPLES = Path(__file__).parent / "samples"
every_sample = pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
every_table = pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.csv")), ids=lambda path: path.name)


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([float(cell) if re.fullmatch(r"-?[\d.]+", cell) else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


def with_commas(rows):
    return [[re.sub(r"^(\d+)\.(\d\d)$", r"\1,\2", cell) for cell in row] for row in rows]


FORMS = {
    "semicolons and decimal commas": lambda rows: saved(with_commas(rows), ";"),
    "a byte-order mark": lambda rows: saved(rows, encoding="utf-8-sig"),
    "UTF-16 with tabs": lambda rows: saved(rows, "\t", "utf-16"),
    "Windows-1252": lambda rows: saved(rows, encoding="cp1252"),
    "a shouted header": lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "empty rows": lambda rows: saved([each for row in rows for each in ([], row, [""] * len(row))]),
    "a title above the header": lambda rows: saved([["Products, March"], [], *rows], ";"),
    "a total at the foot": lambda rows: saved([*rows, ["Total", "", "1313.50"]]),
    "old Mac line ends": lambda rows: saved(rows).replace(b"\r\n", b"\r"),
    "a workbook": workbook,
}


@every_sample
def test_variants_sale_prices_and_stock_are_kept(sample):
    apron, towel = read_file(sample).products
    assert (apron.handle, apron.title, towel.title) == ("cafe-apron", "Café Apron", "Tea Towel")
    assert [(v.sku, v.options["Size"], v.price, v.sale_price, v.stock) for v in apron.variants] == [
        ("AP-100", "S", 30, Decimal("24.50"), "in_stock"),
        ("AP-101", "L", 1250, None, "sold_out"),
    ]
    assert apron.lines[0].text == "Sewn from linen, in Porto."
    assert "Cotton" in repr(apron)


@every_sample
def test_unknown_stock_is_not_sold_out(sample):
    assert read_file(sample).products[1].variants[0].stock == "unknown"


@every_sample
def test_drafts_costs_and_internal_columns_are_left_out(sample):
    assert not re.search(r"Secret|7\.77|Haggle", repr(read_file(sample).products))


@every_table
@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(sample, form):
    rows = list(csv.reader(sample.read_text("utf-8").splitlines()))
    assert read(sample.name, FORMS[form](rows)).products == read_file(sample).products


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_feed_is_read_in_the_encoding_that_it_really_has(encoding):
    feed = SAMPLES / "google.xml"
    assert read(feed.name, feed.read_text("utf-8").encode(encoding)).products == read_file(feed).products


@given(st.integers(1, 10**8), st.sampled_from([(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")]))
def test_a_price_with_its_cents_is_read_in_any_convention(cents, marks):
    written = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    (product,) = read("a.csv", saved([["Name", "Price"], ["Mug", written]])).products
    assert product.variants[0].price == Decimal(cents) / 100


def test_a_cost_is_not_taken_for_the_price_or_a_fact_under_any_name():
    (mug,) = read("a.csv", b"Name,Price (cost),Retail price\nMug,4,12").products
    assert mug.variants[0].price == 12
    header = b"Handle,Title,Variant Price,Metafield: custom.costPrice,Inbound (product.metafields.custom.cost)"
    assert read("a.csv", header + b"\nmug,Mug,12,4,4").products[0].lines == []


def test_a_spreadsheet_may_mark_drafts_put_stock_under_status_and_repeat_a_name():
    sheet = b"Name,SKU,Price,Description,Status,Draft\nMug,A1,4,Tall.,Sold out,\nMug,B2,5,Squat.,,\nCup,C3,6,,,yes"
    assert [(p.handle, p.lines[0].text, p.variants[0].stock) for p in read("a.csv", sheet).products] == [
        ("mug", "Tall.", "sold_out"),
        ("mug-b2", "Squat.", "unknown"),
    ]


def test_one_currency_sign_holds_for_the_file_and_a_price_may_be_on_request():
    products = read("a.csv", "Name,Price\nMug,£4\nCup,5\nUrn,POA".encode()).products
    assert [(v.price, v.currency) for p in products for v in p.variants] == [(4, "GBP"), (5, "GBP"), (None, "GBP")]


def test_an_ambiguous_price_is_refused_until_the_mark_is_given():
    data = b'Name,Price\nMug,12\nSofa,"1,299"\n'
    with pytest.raises(Unreadable, match=r'a.csv, row 3: "1,299" could be 1299 or 1.299; pass --decimal'):
        read("a.csv", data)
    assert read("a.csv", data, ".").products[1].variants[0].price == 1299


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"this,that\n1,2", "no header row"),
        ("a.csv", b"Name,Price\nMug,cheap", 'row 2: "cheap" is not a price'),
        ("a.csv", b"Name,Price\nMug,#DIV/0!", "row 2: .* is not a price"),
        ("a.csv", b"Name,Price\n,4\n,5", "row 2: it names no product"),
        ("a.csv", b"Name,Price\nMug,4,50", "row 2: more cells than the header"),
        ("a.csv", b'Name,Price\n"Mug,4', "row 2: a quotation mark is never closed"),
        ("a.csv", b"Name,Price,Price\nMug,4,5", 'two columns are called "Price"'),
        ("a.csv", b"Name,Price,Published\nMug,4,maybe", "neither yes nor no"),
        ("a.txt", b"Article\tRetail\tCost\nMug\t12\t4", "no header row"),
        ("a.png", b"\x89PNG\x00\x00\x01", "not text"),
        ("a.xlsx", b"PK\x03\x04broken", "damaged"),
        ("a.xml", b"<rss><item>", "not well formed"),
        ("a.xml", b"<rss>" + b"<a>" * 1000, "nested more than 200"),
        ("a.xml", b'<!DOCTYPE a [<!ENTITY b "c">]><rss>&b;</rss>', "entities"),
        ("a.xml", b"<urlset></urlset>", "by its address"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(name, data, cause):
    with pytest.raises(Unreadable, match=f"^{name}.*{cause}"):
        read(name, data)
