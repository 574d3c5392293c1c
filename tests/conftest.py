import gc
import logging
import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.mixed")

from engines.core.registry import installed_games  # noqa: E402
from tests.support.duel import PANEL as DUEL  # noqa: E402
from tests.support.table import Table, repeatable_seeds  # noqa: E402

# The tests start dozens of processes, each of which would otherwise compile all of Dealer again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# No test may find the token that `dealer setup` stored for whoever runs them.
os.environ["DEALER_TOKEN_FILE"] = os.path.join(os.path.dirname(__file__), "no-such-token")

SLOW = (
    *("sockets", "walk", "fuzz", "mixed", "test_browser", "test_plugins", "test_field_reports", "sharing"),
    *("cogs/room", "cogs/checkup", "cogs/privacy"),
    *(f"cogs/{id.replace('-', '_')}" for id, game in installed_games().items() if game.info.listed),
)
"""Folders and files whose every test counts as marked `slow`. The last are each game's own controls."""

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Plain `pytest` runs the quick tests. Given a path, it runs all that are there."""
    if not config.option.markexpr and not config.option.file_or_dir:
        config.option.markexpr = "not slow"


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Many of the slow tests wait for real clocks."""
    return min(8, (os.cpu_count() or 1) + 2 * (config.option.markexpr != "not slow"))


def pytest_collection_modifyitems(items):
    """Marks the slow folders. The longest tests go first, so that no worker is left with one at the end."""
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker("slow")
    long = ("test_short_runs", "test_the_common_commands", "fuzz", "test_browser", "test_whole_season", "sockets")
    items.sort(key=lambda item: next((place for place, name in enumerate(long) if name in item.nodeid), len(long)))


def pytest_collection_finish():
    """Going through what is loaded, again and again, took a twentieth of the suite's time."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)


@pytest.fixture
def seeds(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", repeatable_seeds())


@pytest.fixture
async def simcord_env(tmp_path, seeds):
    """Under this name SimCord's plugin gives the test its clock, and prints the transcript if it fails."""
    table = Table(tmp_path / "dealer.db", extra_games=[DUEL])
    await table.open()
    table.env.table = table
    yield table.env
    await table.close()
    table.env.raise_errors()


@pytest.fixture
def table(simcord_env, caplog, request):
    yield simcord_env.table
    if not request.node.get_closest_marker("faults"):
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
