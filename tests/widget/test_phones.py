"""What phones need: large photos, the Back button, and Safari's engine."""

import io
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
from PIL import Image
from playwright.sync_api import expect

from tests import programs
from tests.clients import Shopper
from tests.standins.loopback import eventually

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
WIDGET = 'document.querySelector("candor-chat")?.shadowRoot'


def test_a_phones_large_photo_is_shrunk_and_sent(server, new_page):
    Image.effect_noise((4032, 3024), 40).convert("RGB").save(photo := io.BytesIO(), "JPEG", quality=90)
    assert len(photo.getvalue()) > 6_000_000
    shopper = Shopper(page := new_page(), server)
    page.locator("input[type=file]").set_input_files(
        {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    )
    expect(shopper.last("bot")).to_contain_text("I can't look at files")


def test_back_closes_the_chat_and_stays_on_the_page_and_back_from_a_link_returns_to_it(server, new_page):
    page = new_page(**PHONE)
    page.goto(f"{server}/healthz")
    shopper = Shopper(page, server)
    shopper.type("How much is shipping to Canada?")
    page.locator("a.source").click()
    page.wait_for_url("**/pages/**")
    page.go_back()
    expect(shopper.last("bot")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.url == f"{server}/"

    page.get_by_role("button", name="Ask us").click()
    shopper.press("Close the chat")
    page.wait_for_function("() => !history.state?.candor")
    page.go_back()
    assert page.url.endswith("/healthz")


@contextmanager
def webkit():
    """A function that sends a WebDriver command to a session in WebKitGTK."""
    driver, port = programs.need("WebKitWebDriver"), programs.free_port()
    options = {"binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))), "args": ["--automation"]}
    screen = programs.process(programs.need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
    with screen as x, httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:
        display = {"DISPLAY": f":{int(x.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with programs.process(driver, f"--port={port}", env=os.environ | display):
            eventually(lambda: programs.is_listening(port))
            wanted = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
            session = f"/session/{client.post('/session', json=wanted).json()['value']['sessionId']}"
            try:
                yield (
                    lambda path, **body: client.post(f"{session}/{path}", json=body).raise_for_status().json()["value"]
                )
            finally:
                client.delete(session)


def test_a_shopper_is_answered_in_webkit_and_finds_the_chat_again(server):
    with webkit() as send:

        def run(script):
            return eventually(lambda: send("execute/sync", script=f"return {WIDGET}?.{script}", args=[]), 40)

        def element(selector):
            (found,) = run(f'querySelector("{selector}")').values()
            return f"element/{found}"

        send("url", url=server)
        send(f"{element('.launcher')}/click")
        send(f"{element('dialog[open] textarea')}/value", text="How much is shipping to Canada?\ue007")
        assert "$19" in run('querySelector(".message.answer")?.textContent')
        send("refresh")
        assert "$19" in run('querySelector(".message.answer")?.textContent')
