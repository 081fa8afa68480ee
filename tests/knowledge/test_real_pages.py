"""Pages as shops' themes and editors make them."""

import pytest

from bot.knowledge.importers import read
from bot.knowledge.records import Link
from bot.knowledge.sources import Source, SourceKind, reworded
from tests.knowledge.test_pages import passages

AT = '<link rel="canonical" href="https://shop.example/pages/help">'


def page(markup):
    return read("a.html", f"<html><head>{AT}</head><body>{markup}</body></html>".encode()).pages[0]


def texts(markup):
    return [line.text for line in page(f"<main><h1>Help</h1>{markup}</main>").lines]


def test_the_text_in_and_around_a_form_is_kept_without_its_fields():
    form = """<form><p>Visit us at 4 Mill Lane.</p><label>Your name</label><input name=a><textarea></textarea>
    <p>We open at nine.</p><button>Send</button></form>"""
    assert texts(f"<header><h2>Contact</h2><p>We answer within a day.</p></header>{form}") == [
        "We answer within a day.",
        "Visit us at 4 Mill Lane.",
        "We open at nine.",
    ]


def test_a_form_that_the_text_points_to_becomes_a_link_to_its_page():
    (line,) = page("<h1>Trade</h1><p>Fill out the form below.</p><form><textarea></textarea></form>").lines
    assert line.links == (Link("form", "https://shop.example/pages/help"),)


@pytest.mark.parametrize(
    "listed",
    [
        "<p>Our guarantee has limits (please read)</p><ul><li>Dents</li><li>Rust</li></ul>",
        "<p>Our guarantee has limits, as set out below.</p><ul><li>Dents</li></ul><ul><li>Rust</li></ul>",
        "<p>Our guarantee does not cover everyday wear.</p><ol><li>Dents</li><li>Rust</li></ol>",
        "<p>Our guarantee leaves out:</p><p>- Dents</p><p>&nbsp;</p><p>- Rust</p>",
        "<p>Our guarantee leaves out:</p><p>1. Dents</p><p>2. Rust</p>",
        "<p>Our guarantee leaves out:<br>Dents<br>Rust</p>",
    ],
)
def test_a_list_keeps_its_lead_in_however_it_is_written(listed):
    whole, after = texts(f"{listed}<p>Claims take a week.</p>")
    assert (whole.startswith("Our guarantee"), whole.endswith(": Dents; Rust.")) == (True, True)
    assert after == "Claims take a week."


def test_a_sentence_that_only_happens_to_come_before_a_list_stays_by_itself():
    assert texts("<p>It is our best pan.</p><ul><li>Steel handle</li></ul>") == ["It is our best pan.", "Steel handle"]


@pytest.mark.parametrize(
    "fact", ["Call 0800 555 0142", "hello@shop.example", "Free post over $40", "No refunds on sale items"]
)
def test_a_fact_in_a_heading_can_be_quoted(fact):
    assert fact in texts(f"<h3>{fact}</h3><h2>Post</h2><p>We post daily.</p>")


def test_a_phone_number_heads_nothing():
    assert passages("a.html", "<h1>Post</h1><h5>Tel: 555-0142</h5><p>We post daily.</p>")[1] == "Post: We post daily."


def hidden(address, key=0x2B):
    return bytes([key, *(byte ^ key for byte in address.encode())]).hex()


@pytest.mark.parametrize(
    ("link", "text"),
    [
        (
            f'<a href="/cdn-cgi/l/email-protection" data-cfemail="{hidden("hi@shop.example")}">[email protected]</a>',
            "hi@shop.example",
        ),
        (f'<a href="/cdn-cgi/l/email-protection#{hidden("hi@shop.example")}">us</a>', "us (hi@shop.example)"),
        ('<a href="mailto:hi@shop.example?subject=Hello">us</a>', "us (hi@shop.example)"),
    ],
)
def test_an_address_that_only_a_link_holds_is_spelled_out(link, text):
    (line,) = page(f"<p>Please write to {link}.</p>").lines
    assert (line.text, line.links[0].url) == (f"Please write to {text}.", "mailto:hi@shop.example")


@pytest.mark.parametrize("wrapped", ["//<![CDATA[\n{}\n//]]>", "/*<![CDATA[*/{}/*]]>*/", "<!--{}-->", "[{}];"])
def test_json_ld_is_read_whatever_is_around_it(wrapped):
    asked = '{"name": "Gift wrap?", "acceptedAnswer": {"text": "It is $2."}}'
    assert texts(f'<script type="application/ld+json">{wrapped.format(asked)}</script>') == ["It is $2."]


@pytest.mark.parametrize(
    "run",
    [
        "<span>Free (before tax)</span><span>Across Peru only</span>",
        "<span style='display:block'>Free (before tax)</span>Across Peru only",
        "<center>Free (before tax)</center>Across Peru only",
    ],
)
def test_lines_do_not_run_together(run):
    assert texts(f"<div>{run}</div>") == ["Free (before tax)", "Across Peru only"]


def test_a_word_that_is_partly_bold_stays_one_word():
    assert texts("<p>We take <b>Pay</b>Pal for all orders.</p>") == ["We take PayPal for all orders."]


def test_a_logo_counts_as_its_name_and_a_photo_as_nothing():
    found = texts('<p>You can pay with <img alt="PayPal logo"> too.</p><p><img alt="A woman on a beach"></p>')
    assert found == ["You can pay with PayPal too."]


def test_a_row_of_payment_icons_says_how_to_pay():
    icons = '<ul class="payment-icons"><li><svg><title>Visa</title></svg></li><li><img alt="master"></li></ul>'
    facts = page(f"<main><p>We post daily.</p></main><footer>{icons}</footer>").site.facts
    assert [line.text for line in facts] == ["Payment methods: Visa, Mastercard."]


def test_a_measure_of_zero_is_no_fact_but_other_zeros_are():
    specifications = "<ul><li>Max weight: 0 lbs</li><li>Sugar: 0 g</li><li>Width: 0.5 in</li></ul><p>Height: 0.0</p>"
    assert texts(specifications) == ["Sugar: 0 g", "Width: 0.5 in"]


def test_each_sentence_keeps_its_own_link():
    lines = page(
        '<p>For returns, click <a href="returns">here</a>. For sizes, click <a href="/fit">here</a>.</p>'
    ).lines
    assert [(line.text, *line.links) for line in lines] == [
        ("For returns, click here.", Link("here", "https://shop.example/pages/returns")),
        ("For sizes, click here.", Link("here", "https://shop.example/fit")),
    ]


@pytest.mark.parametrize("href", ["javascript:alert(1)", " JaVaScRiPt:alert(1)", "data:text/html,x", "#top", "tel:x"])
def test_a_link_that_is_unsafe_or_leads_nowhere_is_only_its_words(href):
    (line,) = page(f'<p>Please <a href="{href}">press this</a> now.</p>').lines
    assert (line.text, line.links) == ("Please press this now.", ())


def test_a_lone_link_is_content_and_a_list_of_them_is_a_menu():
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Hats", "Coats", "Boots"))
    assert texts(f'<ul>{menu}</ul><p><a href="/apps/returns">Start your return</a></p>') == ["Start your return"]


def test_a_theme_that_marks_no_content_still_loses_its_menus_and_cart():
    found = page(
        """<header><h1><a href=/>Loft</a></h1><a href=/a>A</a><a href=/b>B</a><p>Free post over $40</p></header>
        <div class="cart-drawer"><p>You are saving $5.00 today</p></div>
        <div><h1>Post</h1><p>We post every weekday, and most parcels arrive in two days, or three at most.</p></div>"""
    )
    assert (found.title, len(found.lines)) == ("Post", 1)
    assert [line.text for line in found.site.facts] == ["Free post over $40"]


def test_a_row_keeps_its_cells_whatever_they_hold():
    (line,) = page("<table><tr><th>Zone<th>Cut-off<tr><td>North; islands<td>14:30</table>").lines
    assert line.cells == (("Zone", "North; islands"), ("Cut-off", "14:30"))


def test_prose_that_looks_like_a_row_is_none():
    assert page("<p>Width: 3 cm; Height: 4 cm</p>").lines[0].cells == ()


@pytest.mark.parametrize(
    ("wording", "cells"), [("Zone: Peru; Fee: $12", (("Zone", "Peru"), ("Fee", "$12"))), ("Peru is $12.", ())]
)
def test_a_reworded_row_never_keeps_its_old_figures(wording, cells):
    row = Source(SourceKind.PAGE, "Post", "", "Zone: Peru; Fee: $9", cells=(("Zone", "Peru"), ("Fee", "$9")))
    assert reworded(row, wording).cells == cells


def test_a_table_that_only_indents_is_read_as_headings_and_text():
    rows = "".join(
        f"<tr><td colspan=2><span><b>{title}</b></span><tr><td>&nbsp;<td>{text}"
        for title, text in {"Post": "It is daily.", "Care": "Oil it."}.items()
    )
    assert passages("a.html", f"<h1>Help</h1><table>{rows}</table>") == [
        "Help: Post: It is daily.",
        "Help: Care: Oil it.",
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p>See our <a href="/x">size&#11;guide</a>.</p>', ["See our size guide."]),
        ("<ul><li>Oak</li><div><li>Ash</li></div><p>Both are oiled.</p></ul>", ["Oak", "Ash", "Both are oiled."]),
        ("<ul><li><h3>Do you wrap?</h3><p>Yes.</p><p>It costs £2.</p></li></ul>", ["Yes.", "It costs £2."]),
        ('<p id="skip-or-pause">Pause a box at any time.</p>', ["Pause a box at any time."]),
        ('<p>Our loaf is vegan.</p><img src="a" alt="Man with gluten free 100% rye">', ["Our loaf is vegan."]),
        (
            "<p>We never send to:</p><p>Jersey</p><p>Sark</p><p>Late Returns</p><p>Ask us first.</p>",
            ["We never send to: Jersey; Sark.", "Ask us first."],
        ),
    ],
)
def test_untidy_markup_neither_loses_a_statement_nor_makes_one_up(markup, expected):
    assert texts(markup) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td>Wales<td>£2<td>1 day<tr><td>Eire<td>£7<td>4 days", ["Wales: £2: 1 day", "Eire: £7: 4 days"]),
        ("<tr><th colspan=2>Rates<tr><th>Zone<th>Fee<tr><td>Wales<td>£2", ["Zone: Wales; Fee: £2"]),
        (
            "<tr><th rowspan=2>Size<th colspan=2>Hip<tr><th>in<th>cm<tr><td>M<td>40<td>102",
            ["Size: M; Hip in: 40; Hip cm: 102"],
        ),
        ("<tr><td>Collection<td><tr><td>Van<td>£5", ["Collection", "Van: £5"]),
    ],
)
def test_a_tables_header_is_told_from_its_title_and_its_rows(rows, expected):
    assert texts(f"<table>{rows}</table>") == expected


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="https://labels.example/#/new"><button>Print a label</button></a>',
        '<p><a href="https://labels.example/#/new">Print a label</a></p>',
        '<h3><a href="https://labels.example/#/new">Print a label</a></h3><p>It is free.</p>',
    ],
)
def test_a_link_is_kept_in_a_button_or_a_heading(markup):
    (line,) = page(f"<main><h1>Help</h1>{markup}</main>").lines
    assert line.links == (Link("Print a label", "https://labels.example/#/new"),)


def test_a_banner_is_read_unless_it_is_switched_off():
    banners = '<div style="display: none">Use code OLD20 today.</div><div><a href="/c">Free post £30+</a></div>'
    footer = "<footer>© 2026 Loft. Ring 020 7946 0188 for help.</footer>"
    found = page(f'<div class="cart-type-drawer">{banners}<main><h1>A</h1><p>Hello.</p></main></div>{footer}')
    assert [line.text for line in found.site.facts] == ["Free post £30+", "Ring 020 7946 0188 for help."]
