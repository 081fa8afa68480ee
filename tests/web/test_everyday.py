"""A manager goes through the everyday questions, on a page or in a sheet."""

import csv
import html
import io
import re

import openpyxl
import pytest

from bot.core.profile import change_profile, load_profile

RETURNS = b"# Returns\n\nYou can return unused items within 45 days of delivery. A return label costs $7."
WARRANTY = "Everything is guaranteed for three years."


@pytest.fixture
def shop(small):
    small.import_page(RETURNS)
    return small


def form(shop, subject):
    page = shop.manager.get(f"/everyday/{subject}").text
    fields = dict(re.findall(r'name="(version|figure)" value="(.*?)"', page))
    return fields | {"text": html.unescape(re.search(r">([^<>]*)</textarea>", page)[1])}


def approve(shop, subject, **typed):
    return shop.manager.post(f"/everyday/{subject}", **form(shop, subject) | typed)


def profile(shop):
    with shop.db.read() as session:
        return load_profile(session)


def sheet(shop, **changes):
    rows = list(csv.DictReader(io.StringIO(shop.manager.get("/everyday.csv").content.decode("utf-8-sig"))))
    return [list(rows[0]), *(list((row | changes.get(row["id"], {})).values()) for row in rows)]


def as_csv(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def upload(shop, data):
    return shop.manager.post("/everyday/sheet", files={"sheet": ("sheet.csv", data)})


def test_an_answer_of_the_managers_is_sent_in_their_words_however_it_is_asked(shop):
    for _ in range(2):
        assert approve(shop, "warranty", text=WARRANTY).headers["Location"].startswith("/admin/everyday/cancellation")
    assert shop.ask("how long is the warranty on your stuff").last["text"] == WARRANTY
    assert shop.page("/answers").count(WARRANTY) == 1


def test_what_is_not_offered_is_said_to_be_so(shop):
    approve(shop, "student_discount", is_not_offered="true")
    assert shop.ask("do students get money off").last["text"] == "Sorry, we don't offer a student discount."


def test_a_question_that_is_left_to_the_team_is_not_answered_until_an_answer_is_approved(shop):
    approve(shop, "return_window")
    for _ in range(2):
        approve(shop, "return_window", is_withheld="true")
    assert "45" not in shop.ask("How long do I have to return something?").last["text"]
    assert "Left to the team" in shop.page("/everyday/return_window")
    approve(shop, "return_window", text="You have 45 days.")
    assert shop.ask("how many days do i get for a return").last["text"] == "You have 45 days."


def test_an_approved_window_and_fee_are_those_that_requests_use(shop):
    approve(shop, "return_window", text="You have 60 days.", figure="60")
    approve(shop, "return_cost")
    assert (profile(shop).return_days, profile(shop).return_fee) == (60, 7)
    assert "requests is 60" in approve(shop, "return_policy", text="Send it back within 10 days.").text


def test_a_minimum_for_free_returns_is_not_taken_for_a_fee(shop):
    shop.import_page(b"# Returns\n\nReturn shipping is free on orders over $50.")
    assert ("$50" in form(shop, "return_cost")["text"], form(shop, "return_cost")["figure"]) == (True, "")


@pytest.mark.parametrize("text", ["Returns are free.", "Returns cost $9."])
def test_an_answer_and_its_figure_must_agree(shop, text):
    assert (approve(shop, "return_cost", text=text).status_code, profile(shop).return_fee) == (422, None)


def test_an_approved_price_outranks_the_table_in_any_wording(small):
    approve(small, "shipping_cost", text="Shipping is a flat $10.")
    assert small.ask("what do you charge for postage").last["text"] == "Shipping is a flat $10."


def test_approved_hours_come_back_when_the_setting_changes(shop):
    approve(shop, "hours", text="We answer from nine to five.")
    with shop.db.write() as session:
        change_profile(session, week=("10:00-14:00",) * 7)
    assert "10:00-14:00" in shop.ask("What are your opening hours?").last["text"]


def test_an_untouched_row_that_lost_a_character_is_not_approved(shop):
    shop.import_page("# Shipping\n\nShipping costs ₹99 for every order.".encode())
    saved = as_csv(sheet(shop)).decode().encode("cp1252", "replace")
    assert (b"?99" in saved, "no decision" in upload(shop, saved).text) == (True, True)


def test_an_answer_is_not_stated_once_its_setting_has_changed(shop):
    approve(shop, "return_window")
    with shop.db.write() as session:
        change_profile(session, return_days=10)
    assert shop.ask("How long do I have to return something?").last["text"] == "You have 10 days to return an item."
    assert "Source changed" in shop.page("/everyday/return_window")


def test_an_answer_whose_source_changes_comes_back_and_is_not_stated_as_it_was(shop):
    approve(shop, "return_cost", text="We charge $7 for the label.", figure="")
    approve(shop, "warranty", text=WARRANTY)
    shop.import_page(RETURNS.replace(b"$7", b"$9"))
    assert "$7" not in shop.ask("Who pays for the shipping of a return?").last["text"]
    assert ("Source changed" in shop.page("/everyday/return_cost"), "$9" in form(shop, "return_cost")["text"]) == (
        True,
        True,
    )
    assert shop.ask("is there a warranty").last["text"] == WARRANTY


def test_a_decision_on_what_has_changed_meanwhile_is_refused_and_keeps_the_typing(shop):
    seen = form(shop, "return_window")
    shop.import_page(RETURNS.replace(b"45", b"21"))
    refusal = shop.manager.post("/everyday/return_window", **seen)
    assert (refusal.status_code, "45 days" in refusal.text, profile(shop).return_days) == (422, True, None)


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        ("How much is shipping?", "What does delivery cost?", "how much is postage"),
        ("Do you sharpen garden shears?", "do you sharpen garden shears", "Do you sharpen garden shears?"),
    ],
)
def test_a_second_answer_to_a_question_retires_the_first(shop, first, second, asked):
    shop.follow("/answers/new", question=first, text="That costs $8.")
    shop.follow("/answers/new", question=second, text="That costs $10.")
    assert [shop.ask(each).last["text"] for each in (first, asked)] == ["That costs $10."] * 2


def test_an_answer_to_a_similar_question_retires_nothing(shop):
    for question in ("How much is shipping?", "Where do you ship?", "Shipping to Norway?", "Shipping to Sweden?"):
        shop.follow("/answers/new", question=question, text=f"About {question}")
    assert "Retired" not in shop.page("/answers")


@pytest.mark.parametrize(
    "saved",
    [as_csv, as_workbook, lambda rows: as_csv(rows, "cp1252", delimiter=";"), lambda rows: as_csv(rows, "utf-16")],
)
def test_the_walk_can_be_done_as_a_sheet_however_it_is_saved(shop, saved):
    phone = "+1 555 0100, café hours only"
    edits = {
        "return_window": {"decision": " Approve"},
        "phone": {"answer": phone},
        "pickup": {"decision": "not offered"},
        "return_cost": {"decision": "Team"},
    }
    assert upload(shop, saved(sheet(shop, **edits))).headers["Location"].endswith("saved=4")
    assert (shop.ask("what's your phone number").last["text"], profile(shop).return_days) == (phone, 45)
    assert "no decision" in upload(shop, saved(sheet(shop))).text


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"phone": {"decision": "maybe"}}, 'row 23: the decision is "maybe"'),
        ({"phone": {"decision": "approve"}}, "row 23: The answer is empty"),
        ({"phone": {"id": "fax"}}, 'no everyday question has the id "fax"'),
        ({"contact": {"decision": "not offered"}}, "every shop has some answer"),
        ({"return_cost": {"decision": "approve", "figure": "seven"}}, "write it with digits"),
    ],
)
def test_a_sheet_with_a_bad_row_saves_nothing(shop, edit, cause):
    refusal = upload(shop, as_csv(sheet(shop, warranty={"answer": WARRANTY}, **edit)))
    assert (cause in html.unescape(refusal.text), WARRANTY in shop.page("/answers")) == (True, False)


def test_the_command_writes_the_sheet_and_takes_it_back(candor, tmp_path):
    (page := tmp_path / "returns.md").write_bytes(RETURNS)
    assert "To check" in candor("import", page)
    candor("everyday", "export", file := tmp_path / "sheet.csv")
    file.write_text(file.read_text("utf-8-sig").replace("Is there a warranty?,,", f"Is there a warranty?,{WARRANTY},"))
    assert "Decisions saved: 1." in candor("everyday", "import", file)
    with pytest.raises(SystemExit):
        candor("everyday", "export", file)
    assert WARRANTY in file.read_text()
