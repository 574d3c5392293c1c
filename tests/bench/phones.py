"""Photographs the rehearsal at a phone's width for the README: its script, and two of Dealer's own games."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from bot.kit import ink
from tests.test_browser import PHONE, QUIET, Phone

ROOT, GAP = Path(__file__).parents[2], 24


@contextmanager
def started(browser, game):
    command = [sys.executable, "-m", "bot", "rehearse", game, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = browser.new_page(viewport=PHONE, has_touch=True, device_scale_factor=1.5)
            page.set_default_timeout(90_000)
            page.goto(re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0])
            (phone := Phone(page)).press("Host: start", on="The host can start it")
            yield phone
        finally:
            process.terminate()


def the_script(phone):
    for round, bids in enumerate(("974", "558"), start=1):
        for name, bid in zip(("Ann", "Bob", "Cho"), bids, strict=True):
            phone.view_as(name, "main-match")
            phone.button(bid, on=re.compile(rf"Round {round}\s*Choose")).click()
            phone.latest(f"Round {round}: submitted").wait_for()
    phone.view_as("Ann", "main-match")
    phone.press("6", on=re.compile(r"Round 3\s*Choose"))
    phone.latest("Round 3: submitted").wait_for()


def main():
    script = re.search(r'(?s)```python\n(""".*?)```', (ROOT / "README.md").read_text(encoding="utf-8"))[1]
    shots = []
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        (file := Path(folder, "bids.py")).write_text(script, encoding="utf-8")
        for game, play in (
            (str(file), the_script),
            ("twelve-janggi", lambda phone: phone.board("Turn 1")),
            ("expression-auction", lambda phone: phone.board("Lot 1")),
        ):
            with started(browser, game) as phone:
                play(phone)
                phone.page.wait_for_timeout(2000)
                shots.append(Image.open(BytesIO(phone.page.screenshot())))
    width, height = shots[0].size
    sheet = Image.new("RGB", (3 * width + 4 * GAP, height + 2 * GAP), ink.RAISED)
    for at, shot in enumerate(shots):
        sheet.paste(shot, (GAP + at * (width + GAP), GAP))
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(ROOT / "docs" / "images" / "phones.png", optimize=True)


if __name__ == "__main__":
    main()
