import io
import json
import zipfile

import pytest

from bot.core.headings import with_heading
from bot.core.text import sentences
from bot.knowledge.importers import read
from bot.knowledge.records import MacroRecord, Unreadable


def passages(name, text):
    document = read(name, text if isinstance(text, bytes) else text.encode())
    return [with_heading(line.heading, line.text) for page in document.pages for line in page.lines]


def test_html_loses_its_navigation():
    page = """<nav>Shop Sale</nav><div class="cookie-bar">We use cookies.</div><script>track()</script>
    <h1>Delivery</h1><p>Orders leave within two days, and most arrive within a week.</p><footer>Follow us.</footer>"""
    assert passages("a.html", page) == ["Delivery: Orders leave within two days, and most arrive within a week."]


def test_a_table_row_keeps_its_heading_and_its_columns():
    page = "# Rates\n\n| Country | Price |\n|---|---|\n| **Express** | |\n| Peru | $9 |"
    assert passages("a.md", page) == ["Rates: Express: Country: Peru; Price: $9"]


def test_a_list_keeps_the_sentence_that_introduces_it():
    page = "# Returns\n\nThese cannot be returned:\n\n- Swimwear\n- Gift cards"
    assert passages("a.md", page) == ["Returns: These cannot be returned: Swimwear; Gift cards."]


def test_a_rule_keeps_its_exception():
    page = "Returns\n\nReturns are free. However, furniture costs $40 to collect. Refunds take a week."
    assert passages("a.txt", page)[0] == "Returns are free. However, furniture costs $40 to collect."


def test_text_that_never_ends_is_still_cut_to_quotable_lengths():
    lines = passages("a.txt", "word " * 200 + "other " * 200)
    assert max(map(len, lines)) < 500


def test_a_sheet_of_questions_keeps_each_with_its_answer():
    document = read("faq.csv", b"Question;Answer\nGift wrap?;Yes, for $3.\nEngraving?;")
    assert [(page.title, page.lines[0].text) for page in document.pages] == [("Gift wrap?", "Yes, for $3.")]
    assert document.skipped == ["faq.csv, row 3: it lacks its question or its answer"]


def test_a_pdf_keeps_its_headings(new_page):
    page = new_page()
    page.set_content("<h1>Warranty</h1><h2>Kettles</h2><p>We cover faults for two years from the day of delivery.</p>")
    assert passages("a.pdf", page.pdf()) == [
        "Warranty: Kettles: We cover faults for two years from the day of delivery."
    ]


def test_a_script_address_never_becomes_a_link():
    assert read("a.md", b"---\nurl: javascript:alert(1)\n---\nWe ship daily.").pages[0].url == ""


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.4 cut short", "damaged"),
        ("a.html", b"<div>" * 240 + b"deep", "nested"),
    ],
)
def test_a_bad_page_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(name, data)


def test_a_time_of_day_does_not_end_a_sentence():
    assert sentences("Order by 1 p.m. Eastern on a weekday. It ships at once.")[0].endswith("on a weekday.")


RATES = "<tr><th>Country</th><th>Days</th><th>Fee</th></tr>" + "".join(
    f"<tr><td>Isle number {n}</td><td>{n}</td><td>${n}.50</td></tr>" for n in range(1, 71)
)


@pytest.mark.parametrize("style", ["border: 1px solid", "padding-right: 3em; text-align: left"])
def test_a_pdfs_rows_stay_whole_from_page_to_page_with_or_without_lines(new_page, style):
    page = new_page()
    page.set_content(
        f"<style>table {{ border-collapse: collapse }} td, th {{ {style} }}</style>"
        f"<h1>Rates</h1><table>{RATES}</table><p>Every parcel is insured for its whole value.</p>"
    )
    rows = [f"Rates: Country: Isle number {n}; Days: {n}; Fee: ${n}.50" for n in range(1, 71)]
    assert passages("a.pdf", page.pdf()) == [*rows, "Rates: Every parcel is insured for its whole value."]


def test_a_word_document_keeps_its_headings_and_tables():
    def paragraph(text, style="Normal"):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    row = f"<w:tr><w:tc>{paragraph('Peru')}</w:tc><w:tc>{paragraph('$9')}</w:tc></w:tr>"
    hidden = "<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>Staff may waive this.</w:t></w:r></w:p>"
    body = f"{paragraph('Delivery', 'Heading1')}{paragraph('We ship daily.')}{hidden}<w:tbl>{row}</w:tbl>"
    namespace, data = "http://schemas.openxmlformats.org/wordprocessingml/2006/main", io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    assert passages("a.docx", data.getvalue()) == ["Delivery: We ship daily.", "Delivery: Peru: $9"]


ASKED, SAID = "Can I collect?", "Yes, on Fridays."
IN_JSON = {"@graph": [{"mainEntity": [{"name": ASKED, "acceptedAnswer": {"text": f"<p>{SAID}</p>"}}]}]}
JSON_LD = f'<script type="application/ld+json">{json.dumps(IN_JSON)}</script>'


@pytest.mark.parametrize(
    "folded",
    [
        f"<div><button>{ASKED}<span>+</span></button><div>{SAID}</div></div>",
        f"<div><div><button aria-expanded='false'>{ASKED}</button></div><div hidden><p>{SAID}</p></div></div>",
        f"<ul><li><a href='#one'>{ASKED}</a><div>{SAID}</div></li></ul>",
        f"<div><input type='checkbox'><label>{ASKED}</label><div>{SAID}</div></div>",
        f"<details><summary>{ASKED}<i aria-hidden='true'>expand_less</i></summary>{SAID}</details>",
        f"<details><summary>{ASKED}</summary>{SAID}</details>{JSON_LD}",
        JSON_LD,
    ],
)
def test_a_folded_answer_stays_with_its_question_and_with_no_other(folded):
    page = f"<main><h1>Help</h1>{folded}<p>We close at five.</p><button>Subscribe</button></main>"
    assert sorted(passages("a.html", page)) == [f"Help: {ASKED} {SAID}", "Help: We close at five."]


ARTICLE, SECRET = {"title": ASKED, "body": SAID}, {"title": "Staff", "body": "Secret."}


def exported(name, export):
    return read(name, (export if isinstance(export, str) else json.dumps(export)).encode())


@pytest.mark.parametrize(
    ("name", "export"),
    [
        ("a.csv", f'Query,Reply\n{ASKED},"{SAID}"'),
        ("a.csv", f'Topic question,Response\n{ASKED},"{SAID}"'),
        ("a.csv", f"Our answers;What they ask (FAQ)\n{SAID};{ASKED}"),
        ("a.csv", f'Title,Body,Draft\n{ASKED},"<p>{SAID}</p>",false\nSoon,Secret.,true'),
        ("a.json", {"articles": [ARTICLE, SECRET | {"user_segment_id": 4}]}),
        ("a.json", {"data": [ARTICLE | {"state": "published"}, SECRET | {"state": "draft"}]}),
    ],
)
def test_a_help_desks_export_gives_only_what_any_shopper_may_read(name, export):
    assert passages(name, export if isinstance(export, str) else json.dumps(export)) == [f"{ASKED} {SAID}"]


def test_an_articles_address_for_programs_is_never_shown():
    assert exported("a.json", [ARTICLE | {"url": "https://desk.example/api/v2/articles/1.json"}]).pages[0].url == ""


GREETED = "Hi {{ticket.requester.first_name}}, take 20% off. Best, {{current_user.name}}"
NOTE = [{"field": "comment_value", "value": "Secret."}, {"field": "comment_mode_is_public", "value": "false"}]
MACRO = {"title": "Lost parcel", "actions": [{"field": "comment_value_html", "value": GREETED}]}


@pytest.mark.parametrize(
    ("name", "export"),
    [
        ("a.csv", f'Title,Body\nLost parcel,"{GREETED}"\nLate,Ticket {{{{ticket.id}}}} is late.'),
        ("a.json", {"macros": [MACRO, {"title": "Fraud", "actions": NOTE}]}),
        (
            "a.json",
            [{"name": "Lost parcel", "actions": [{"name": "setResponseText", "arguments": {"body_text": GREETED}}]}],
        ),
    ],
)
def test_a_macro_is_a_saved_reply_and_no_public_fact(name, export):
    document = exported(name, export)
    assert document.macros == [MacroRecord("Lost parcel", "Hi {name}, take 20% off. Best, {agent}")]
    assert document.pages == []


@pytest.mark.parametrize(("name", "header"), [("macros.csv", "Title,Body"), ("a.csv", "name,body_text")])
def test_a_macro_with_no_placeholder_is_known_by_its_file(name, header):
    document = exported(name, f"{header}\nLost parcel,Take 20% off.")
    assert (len(document.macros), document.pages) == (1, [])


def test_a_page_is_read_in_the_charset_that_it_declares():
    page = '<meta charset="iso-8859-2"><p>Są za 9 zł.</p>'
    assert passages("a.html", page.encode("iso-8859-2")) == ["A: Są za 9 zł."]


@pytest.mark.parametrize(
    "tabs",
    [
        "<button aria-controls=a>UK</button><button aria-controls=b>Peru?</button><div id=a>£3</div><p id=b>£20</p>",
        "<button>UK</button><div>£3</div><button><p>Peru?</p></button><div>£20</div>",
    ],
)
def test_each_panel_keeps_its_own_title(tabs):
    assert passages("a.html", f"<h1>Post</h1>{tabs}") == ["Post: UK: £3", "Post: Peru? £20"]


def test_pounds_in_a_short_windows_file_stay_pounds():
    assert passages("a.txt", "UK £3, EU £9.".encode("cp1252")) == ["A: UK £3, EU £9."]
