"""`dealer rehearse` as a newcomer meets it: in a real browser, at a phone's width, by buttons alone."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.catalogue import starter_script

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


class Phone:
    def __init__(self, page):
        self.page = page

    def latest(self, words):
        return self.page.locator("article.channel-message", has_text=words).last

    def button(self, label, on):
        return self.latest(on).get_by_role("button", name=label, exact=True)

    def settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def in_sight(self, element):
        """Waits until all of it shows, with no scrolling by the reader."""
        whole = """element => {
            const own = element.getBoundingClientRect();
            const view = document.getElementById("channel-timeline").getBoundingClientRect();
            return own.height > 0 && own.top >= view.top - 1 && own.bottom <= view.bottom + 1;
        }"""
        self.page.wait_for_function(whole, arg=element.element_handle())

    def press(self, label, on):
        self.settle()
        self.in_sight(self.button(label, on))
        self.button(label, on).click()

    def board(self, on):
        """The message's picture, once it is drawn and in sight."""
        self.latest(on).locator(".message-attachments img").wait_for()
        self.settle()
        board = self.latest(on).locator(".message-attachments img")
        self.page.wait_for_function("board => board.naturalWidth > 500", arg=board.element_handle())
        self.in_sight(board)
        assert 200 < board.bounding_box()["width"] <= PHONE["width"]
        return board

    def is_in(self, channel):
        self.page.locator("#channel-name", has_text=channel).wait_for()

    def view_as(self, name, channel):
        self.settle()
        self.page.get_by_label("Viewing as").select_option(label=name)
        self.is_in(channel)


@pytest.fixture
def rehearse(chromium):
    """Runs a visit to `dealer rehearse`. `DEALER_COMMAND` names a `dealer` to try instead of the checkout's."""
    from playwright.sync_api import sync_playwright

    def browse(url, visit):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
            page = browser.new_page(viewport=PHONE, has_touch=True)
            page.set_default_timeout(PATIENCE)
            page.goto(url)
            visit(Phone(page))
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    def rehearse(visit, *game):
        dealer = [installed] if (installed := os.environ.get("DEALER_COMMAND")) else [sys.executable, "-m", "bot"]
        command = [*dealer, "rehearse", *game, "--no-browser", "--port", "0"]
        # Playwright runs an event loop of its own, which must not meet that of the other tests.
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, ThreadPoolExecutor(1) as thread:
            try:
                url = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
                thread.submit(browse, url, visit).result()
            finally:
                process.terminate()

    return rehearse


def test_two_presses_from_the_opening_there_is_a_board_and_a_move(rehearse):
    def visit(phone):
        page = phone.page
        phone.in_sight(phone.latest("Welcome to Dealer"))
        phone.press("Play a game", on="Welcome")
        phone.press("Black and White", on="These are the shortest")
        phone.board("Round 1: lead").hover()
        assert not phone.latest("Round 1: lead").locator(".attachment-media-actions").is_visible()
        countdown = phone.latest("Round 1: lead").locator("time.discord-timestamp")
        countdown.filter(has_text=re.compile(r"in \d+ seconds")).wait_for()
        countdown.filter(has_not_text=countdown.inner_text()).wait_for()
        phone.press("8", on="Round 1: lead")
        phone.latest("Round 2").wait_for()

        page.reload()
        phone.is_in("Practice: Black and White")
        phone.latest("Round 2").wait_for()

        page.get_by_role("button", name="← #start-here").click()
        phone.is_in("start-here")
        phone.button("Host a season", on="Welcome").click()
        phone.press("Host: start", on="The host can start it")
        phone.board("Waiting for")

    rehearse(visit)


def test_a_scripts_file_is_played_to_its_end_with_its_pictures(rehearse, tmp_path):
    (script := tmp_path / "bids.py").write_text(starter_script().replace("1, 10), 3)", "1, 10), 1)"))

    def visit(phone):
        page = phone.page
        phone.press("Host: start", on="The host can start it")
        assert "Round 1" in phone.board("Choose the bid").get_attribute("alt")
        phone.view_as("Ann", "main-match")
        phone.press("9", on="Choose the bid")
        phone.latest("submitted").wait_for()

        phone.view_as("Bob", "main-match")
        phone.view_as("Bob in DMs", "Dealer")
        page.get_by_role("textbox", name="Message").fill("4")
        page.keyboard.press("Enter")
        assert "match 1 in #main-match" in phone.latest("submitted").inner_text()
        phone.settle()
        page.get_by_role("button", name="Run out the clock").click()
        page.get_by_role("button", name="New in #main-match").click()
        assert "Ann, 9" in phone.board("Ann wins").get_attribute("alt")

    rehearse(visit, str(script))


def test_a_round_is_played_by_buttons_on_a_phone(rehearse):
    def visit(phone):
        phone.press("Host: start", on="The host can start it")
        first, second = ("Ann", "Bob") if "Turn 1: Ann" in phone.latest("Turn 1:").inner_text() else ("Bob", "Ann")
        assert phone.board("Turn 1:").bounding_box()["y"] < phone.button("Draw", on="Turn 1:").bounding_box()["y"]

        phone.view_as(first, "main-match")
        phone.press("Draw", on=f"Turn 1: {first}")
        phone.press("Keep", on="You drew")
        phone.latest(f"Turn 2: {second}").wait_for()

        phone.view_as(second, "main-match")
        phone.view_as(f"{second} in DMs", "Dealer")
        phone.press("Draw", on=f"Turn 2: {second}")
        phone.press("Keep", on="You drew")
        phone.latest(f"{second} drew a tile and kept it").wait_for()

        phone.view_as("Hana", "main-match")
        assert "Your tiles" not in phone.latest(f"Turn 3: {first}").inner_text()
        assert phone.board("Turn 3:").bounding_box()["y"] < phone.button("Draw", on="Turn 3:").bounding_box()["y"]

    rehearse(visit, "genius-board")
