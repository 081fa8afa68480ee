"""The manual's examples run, and its commands, settings and links are real."""

import fnmatch
import re
import runpy
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher
from typer.main import get_command

from bot import demo
from bot.cli import app
from bot.core.settings import Settings
from bot.knowledge.importers import read_file
from bot.knowledge.library import import_documents
from bot.turn.offline import OfflineChat
from bot.turn.shop import Shop
from bot.understanding import house_rules
from bot.understanding.commands import Confirm, RunAction, SetDetails, StartRequest
from models.conversations import Risk

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
MARKDOWN = MarkdownIt().enable("table")
CANDOR = get_command(app)
SETTINGS = {f"CANDOR_{name.upper()}" for name in Settings.model_fields} | {"CANDOR_MODEL_CACHE"}
# What may stand before the command: variables, sudo, docker, or a folder.
COMMAND_LINE = re.compile(
    r"(?:^|[|&=] *)(?:\w+=\S+ |sudo -iu candor |docker compose exec \w+ |/\S+/bin/)*candor ([^|&<>\n]+)", re.MULTILINE
)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page, *types):
    blocks = MARKDOWN.parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ())) if token.type in types]


def python_in(page):
    return [block.content for block in tokens(page, "fence") if block.info == "python"]


def command_lines(page):
    code = [token.content.replace("\\\n", " ") for token in tokens(page, "fence", "code_inline")]
    if page.name == "interfaces.md":  # Its table of commands leaves out the word "candor".
        table = page.read_text("utf-8").split("| Command |")[1].split("\n\n")[0]
        for cell in re.findall(r"^\| (`.+?) \|", table, re.MULTILINE):
            code += [f"candor {usage}" for usage in re.findall(r"`(.+?)`", cell)]
    return [line for text in code for line in COMMAND_LINE.findall(text)]


def unknown_words(line):
    """A sentence may name a command without its arguments, so only subcommands and options are checked."""
    command, unknown = CANDOR, []
    words = iter(shlex.split(re.sub(r"[][]", "", line), comments=True))
    for word in words:
        options = {name: each for each in command.params for name in (*each.opts, *each.secondary_opts)}
        subcommands = getattr(command, "commands", {})
        if word in subcommands:
            command = subcommands[word]
        elif word.startswith("-") and word in options:
            if not options[word].is_flag:
                next(words, None)
        elif (word.startswith("-") or subcommands) and word not in ("--help", "COMMAND"):
            unknown.append(word)
    return unknown


def variables_in(page):
    return set(re.findall(r"CANDOR_[A-Z0-9_]+\*?", page.read_text("utf-8")))


def anchors(page):
    blocks = MARKDOWN.parse(page.read_text("utf-8"))
    headings = [blocks[at + 1].children for at, block in enumerate(blocks) if block.type == "heading_open"]
    titles = ["".join(token.content for token in heading) for heading in headings]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.quick
def test_every_python_example_is_run_below():
    """The one in architecture.md is an outline of the pipeline, and not a program."""
    examples = [page.stem for page in PAGES for _ in python_in(page)]
    assert examples == ["architecture", "contributing", "interfaces", "rasa"]


@pytest.mark.usefixtures("demo_db")
def test_the_example_program_prints_the_price_of_the_wok(demo_home, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CANDOR_HOME", str(demo_home))
    (program := tmp_path / "program.py").write_text(*python_in(DOCS / "interfaces.md"))
    names = runpy.run_path(str(program))
    names["chat"].shop.db.engine.dispose()
    assert "$64" in capsys.readouterr().out


def test_the_example_command_starts_a_refund(talk):
    [example] = python_in(DOCS / "contributing.md")
    reply = eval(example, {"talk": talk, "StartRequest": StartRequest})
    assert reply.text.endswith("Which items is it about?")


def test_the_example_action_is_filed_for_approval_and_its_reply_names_the_order(db, tmp_path):
    import_documents(db, [read_file(demo.FOLDER / "orders.csv")])
    examples = ("resend my invoice", "I need a copy of the invoice", "send me the VAT invoice again")
    case = house_rules.IntentChange(label="Invoice copy", risk=Risk.HIGH, examples=examples)
    with db.write() as session:
        house_rules.save_change(session, None, case)
    (file := tmp_path / "invoices.py").write_text(*python_in(DOCS / "rasa.md"))
    talk = OfflineChat(Shop(db, Settings(home=tmp_path, actions=str(file))))
    talk.run(RunAction(intent="invoice_copy"))
    talk.run(SetDetails(order_number="1042", email="order1042@example.com"))
    talk.run(Confirm())
    assert [request.order for request in talk.filed] == ["#1042"]

    action, dispatcher = runpy.run_path(str(file))["ResendInvoice"](), CollectingDispatcher()
    action.run(dispatcher, Tracker.from_dict({"sender_id": talk.id, "slots": {"order_number": "#1042"}}), {})
    assert [message["text"] for message in dispatcher.messages] == ["The invoice for #1042 is on its way."]


@pytest.mark.quick
@every_page
def test_command_lines_name_real_subcommands_and_options(page):
    assert [(line, unknown) for line in command_lines(page) if (unknown := unknown_words(line))] == []


@pytest.mark.quick
@every_page
def test_variables_are_real_settings(page):
    assert [name for name in variables_in(page) if not fnmatch.filter(SETTINGS, name)] == []


@pytest.mark.quick
def test_every_setting_is_documented():
    assert SETTINGS.difference(*map(variables_in, PAGES)) == set()


@pytest.mark.quick
@every_page
def test_relative_links_and_anchors_resolve(page):
    links = [token.attrs.get("href") or token.attrs["src"] for token in tokens(page, "link_open", "image")]
    assert [link for link in links if not re.match(r"\w+:", link) and not resolves(link, page)] == []
