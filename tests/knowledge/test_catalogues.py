"""The samples hold one small shop, as each platform would export it."""

import csv
import io
import json
import re
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.knowledge.importers import read, read_file
from bot.knowledge.importers.conventions import Conventions
from bot.knowledge.records import Unreadable
from tests.standins.storefronts import shopify_product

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
        ("a.csv", b"this,that\n1,2", 'no header row has the column "Name" or "Price"'),
        ("a.csv", b"Name,Price\nMug,cheap", 'row 2: "cheap" is not a price'),
        ("a.csv", b"Name,Price\nMug,#DIV/0!", "row 2: .* is not a price"),
        ("a.csv", b"Name,Price\n,4\n,5", "row 2: it names no product"),
        ("a.csv", b"Name,Price\nMug,4,50", "row 2: more cells than the header"),
        ("a.csv", b'Name,Price\n"Mug,4', "row 2: a quotation mark is never closed"),
        ("a.csv", b"Name,Price,Price\nMug,4,5", 'two columns are called "Price"'),
        ("a.csv", b"Name,Price,Published\nMug,4,maybe", "neither yes nor no"),
        ("a.txt", b"Article\tRetail\tCost\nMug\t12\t4", "no header row"),
        ("a.csv", b"Name;Preis\nMug;4", 'the column "Price". Its columns seem to be "Name", "Preis"'),
        ("a.csv", b"Question,Notes\nWhy?,Because", 'no header row has the column "Answer"'),
        ("a.csv", b"Name,Price\nMug,4\n,5\n,6", "2 of 3 would be left out"),
        ("a.csv", b"Name,Price\nMug,0\nCup,0.00\nUrn,4", "row 2: the price is zero, as 2 of 3 are"),
        ("a.csv", b"Name,Price\nMug,4/kg", '"/kg" is not a currency'),
        ("a.csv", b"Name,Price\nMug,40 kr", 'currency is USD, and "kr" does not say which'),
        ("a.csv", b"Name,Price,Discount\nMug,40,10", "could be a percentage or an amount"),
        ("a.csv", b"Name,Price,Discount %\nMug,40,0.2", "Write it as 20%"),
        ("a.csv", b"Name,Price,Discount amount\nMug,40,40", "as large as its price"),
        ("a.csv", b"Name,Price,Show in shop\nMug,4,no", '"Show in shop" may say whether a product is shown'),
        ("a.csv", b"Name,Price,Stage\nMug,4,Draft", '"Stage" may say whether a product is shown'),
        ("a.csv", b"Name,Price,Devise\nMug,4,EUR", '"Devise" may give a currency'),
        ("a.csv", b"Name,Price,Promo\nMug,4,3", '"Promo" may change a price'),
        ("a.csv", b"Name,Price (net),Price (gross)\nMug,4,5", "may give the price"),
        ("a.csv", b"Name,RRP,Our price\nMug,10,7", '"Our price" may give the price'),
        ("a.csv", b"Name,Description,Preis\nMug,Tall.,7", '"Preis" may give the price'),
        ("a.csv", b"Name,Price,Weight\nFudge,4,100 g\nFudge,9,300 g", "row 3: .Fudge. has another price above"),
        ("a.csv", b"Name,Price (pence)\nMug,1250", "in hundredths"),
        ("a.csv", b"Name,Price,Sale price,Valid until\nMug,4,3,2020-01-31", "may end a sale"),
        ("a.csv", b"Name,Price,Internal only\nMug,4,yes", "may say whether a product is shown"),
        ("a.csv", b"Name,Email,Body\nJo,jo@example.org,I live at 4 Elm St.", 'has the column "Price"'),
        ("a.csv", b"Rating,Title,Body\n1,Awful,It broke.", 'has the column "Price"'),
        ("a.csv", b"Name,Price,VariantLabel\nMug,4,Tall", "may tell variants apart"),
        pytest.param("a.csv", b"Name,Price\n" + b"x" * 6_000_000 + b",4", "row 2: a cell is over 5 MB", id="cell"),
        ("a.doc", b"\xd0\xcf\x11\xe0\x00", "old Office file"),
        ("a.csv", b"\x89PNG\x00\x00\x01", "not text"),
        ("a.xlsx", b"PK\x03\x04broken", "damaged"),
        ("a.xml", b"<rss><item>", "not well formed"),
        ("a.xml", b"<rss>" + b"<a>" * 1000, "nested more than 200"),
        ("a.xml", b'<!DOCTYPE a [<!ENTITY b "c">]><rss>&b;</rss>', "entities"),
        ("a.xml", b"<urlset></urlset>", "by its address"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(name, data, cause):
    with pytest.raises(Unreadable, match=f"^{name}.*{cause}"):
        read(name, data, conventions=Conventions(currency="USD"))


@pytest.mark.parametrize(
    ("columns", "cells", "price", "sale_price"),
    [
        ("Sale price,On sale", "30,No", 40, None),
        ("Sale price,On sale", "30,Yes", 40, 30),
        ("Discount", "25%", 40, 30),
        ("Discount (%)", "25", 40, 30),
        ("Discount amount", "5", 40, 35),
        ("Discount", "0", 40, None),
        ("Supplier discount,Variant ID", "30%,991", 40, None),
    ],
)
def test_a_sheets_sale_switch_and_discount_are_heeded(columns, cells, price, sale_price):
    (variant,) = read("a.csv", f"Name,Price,{columns}\nMug,40,{cells}".encode()).products[0].variants
    assert (variant.price, variant.sale_price) == (price, sale_price)


def test_a_cell_that_lists_sizes_makes_variants_whose_stock_is_unknown():
    (sock,) = read("a.csv", b'Name,Price,Sizes,Stock\nSock,4,"9, 10,5",7').products
    assert [(v.options, v.stock) for v in sock.variants] == [({"Size": "9"}, "unknown"), ({"Size": "10,5"}, "unknown")]


def test_a_stray_price_of_zero_is_not_quoted_and_is_reported():
    document = read("a.csv", b"Name,Price\nSwatch,0\nMug,4\nCup,5\nUrn,6\nJug,7")
    assert document.products[0].variants[0].price is None
    assert "a.csv, row 2" in document.notes[-1]


@pytest.mark.parametrize(
    ("sheet", "encoding", "currency"),
    [
        ("Name;Price\nKubek;12,50 zł", "cp1250", "PLN"),
        ("Name,Price (£)\nMug,12.50", "cp1252", "GBP"),
        ("Name,Price EUR\nMug,12.50", "utf-8", "EUR"),
        ("Name,Price,Currency\nMug,$12.50,cad", "utf-8", "CAD"),
        ("Name,Price\nMug,R$ 12.50", "utf-8", "BRL"),
        ("Name,Price\nMug,$12.50", "utf-8", "$"),
    ],
)
def test_a_currency_is_read_wherever_it_is_written(sheet, encoding, currency):
    (variant,) = read("a.csv", sheet.encode(encoding)).products[0].variants
    assert (variant.price, variant.currency) == (Decimal("12.50"), currency)


def test_a_workbooks_formats_give_its_currency_and_percentages():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Price", "Discount"])
    book.active.append(["Mug", 22, 0.5])
    book.active["B2"].number_format, book.active["C2"].number_format = "[$£-809]#,##0.00", "0%"
    book.save(data)
    (variant,) = read("a.xlsx", data.getvalue()).products[0].variants
    assert (variant.price, variant.sale_price, variant.currency) == (22, 11, "GBP")


def test_a_sale_ends_at_midnight_in_the_shops_own_zone():
    sheet = b"Name,Price,Sale price,Sale ends\nMug,4,3,2031-03-31"
    (mug,) = read("a.csv", sheet, conventions=Conventions(zone=ZoneInfo("America/Los_Angeles"))).products
    assert mug.variants[0].sale_ends == datetime(2031, 4, 1, 6, 59, 59, tzinfo=UTC)


def test_orders_that_nobody_could_look_up_are_reported():
    sheet = b"Name,Email,Lineitem name\n#1001,,Mug\n#1002,,Cup\n#1003,a@example.org,Urn"
    assert read("a.csv", sheet).notes == ["2 of its 3 orders have no email, so no shopper can look them up."]


@pytest.mark.parametrize("size", ["1,000 ml", "Red, white and blue"])
def test_a_comma_alone_makes_no_list(size):
    (variant,) = read("a.csv", f'Name,Price,Size\nJug,4,"{size}"'.encode()).products[0].variants
    assert variant.options == {"Size": size}


@pytest.mark.parametrize("header", ["Quantity in stock", "Stock on hand", "QTY Available"])
def test_a_plain_sheets_stock_is_read(header):
    assert read("a.csv", f"Name,Price,{header}\nMug,4,0".encode()).products[0].variants[0].stock == "sold_out"


def test_a_column_that_may_be_the_stock_is_asked_about_and_a_pack_size_is_not():
    with pytest.raises(Unreadable, match='"Stock in the shop" may give the stock'):
        read("a.csv", b"Name,Price,Stock in the shop\nMug,4,0")
    assert read("a.csv", b"Name,Price,Pack quantity\nMug,4,6").products[0].extras == {"Pack quantity": "6"}


def test_a_sheet_with_no_prices_can_be_mapped():
    columns = Conventions(columns={"Ware": "name", "Text": "description"})
    assert read("a.csv", b"Ware,Text\nMug,Holds a pint.", conventions=columns).products[0].title == "Mug"


@pytest.mark.parametrize(
    ("filed_as", "tags", "category"),
    [
        ("HW_204", "New, Autumn, Coffee Mugs", "Coffee Mugs"),
        ("Unclassified", "Sale, Kitchen", "Kitchen"),
        ("KTC", "Mugs", "Mugs"),
        ("T1000", "__label:New", ""),
        ("Drinkware", "Mugs", "Drinkware"),
        ("3D Prints", "Mugs", "3D Prints"),
    ],
)
def test_a_tag_stands_in_for_a_type_that_is_an_internal_code(filed_as, tags, category):
    sheet = f'Name,Price,Type,Tags\nTin Mug,4,{filed_as},"{tags}"'
    assert read("a.csv", sheet.encode()).products[0].category == category


def test_shopifys_products_json_imports_as_a_file():
    lamp = shopify_product(1, "Lamp", ("Short", "40.00", "50.00", True), ("Tall", "65.00", None, False))
    draft = shopify_product(2, "Stool", ("Default Title", "9.00", None, True), published_at=None)
    document = read("products.json", json.dumps({"products": [lamp, draft]}).encode())
    assert [(each.options, each.price, each.sale_price, each.stock) for each in document.products[0].variants] == [
        ({"Size": "Short"}, 50, 40, "in_stock"),
        ({"Size": "Tall"}, 65, None, "sold_out"),
    ]
    assert document.withdrawn == ["stool"]
    with pytest.raises(Unreadable, match=r"products\.json, product 1: title: Field required"):
        read("products.json", b'{"products": [{"handle": "a"}]}')
