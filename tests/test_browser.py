"""`dealer rehearse` as a newcomer meets it: in a real browser, at a phone's width, by buttons alone."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

PHONE = {"width": 390, "height": 844}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE = 60_000


@pytest.fixture
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    return found


@pytest.fixture
def rehearsal(chromium):
    """`DEALER_COMMAND` names a `dealer` that is installed elsewhere, to be tried instead of the checkout's."""
    dealer = [installed] if (installed := os.environ.get("DEALER_COMMAND")) else [sys.executable, "-m", "bot"]
    command = [*dealer, "rehearse", "genius-board", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def play_a_round(page):
    def latest(words):
        return page.locator("article.channel-message", has_text=words).last

    def press(label, on):
        latest(on).get_by_role("button", name=label, exact=True).click()

    def view_as(name, channel):
        page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")
        page.get_by_label("Viewing as").select_option(label=name)
        page.locator("#channel-name", has_text=channel).wait_for()

    press("Host: start", on="The host can start it")
    first, second = ("Ann", "Bob") if "Turn 1: Ann" in latest("Turn 1:").inner_text() else ("Bob", "Ann")
    board = latest("Turn 1:").locator("img[alt*='Turn 1']")
    page.wait_for_function("board => board.naturalWidth > 500", arg=board.element_handle())
    assert 200 < board.bounding_box()["width"] <= PHONE["width"]
    assert board.bounding_box()["y"] < latest("Turn 1:").get_by_role("button", name="Draw").bounding_box()["y"]

    view_as(first, "main-match")
    press("Draw", on=f"Turn 1: {first}")
    press("Keep", on="You drew")
    latest(f"Turn 2: {second}").wait_for()

    view_as(second, "main-match")
    view_as(f"{second} in DMs", re.compile("^(?!main-match)"))
    press("Draw", on=f"Turn 2: {second}")
    press("Keep", on="You drew")
    latest(f"{second} drew a tile and kept it").wait_for()

    view_as("Hana", "main-match")
    assert "Your tiles" not in latest(f"Turn 3: {first}").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert board.bounding_box()["y"] < latest("Turn 1:").get_by_role("button", name="Draw").bounding_box()["y"]


def test_a_round_is_played_by_buttons_on_a_phone(chromium, rehearsal):
    from playwright.sync_api import sync_playwright

    def browse():
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(viewport=PHONE)
            page.set_default_timeout(PATIENCE)
            page.goto(rehearsal)
            play_a_round(page)

    # Playwright runs an event loop of its own, which must not meet that of the other tests.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(browse).result()
