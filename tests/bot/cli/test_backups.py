import os
import shutil
import time
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from bot.cli.service import SILENCE, is_healthy
from bot.store.upkeep import UnusableDatabase, copies, require_whole, rotate_backups

FIRST = date(2030, 1, 1)


@pytest.fixture
def database(tmp_path):
    require_whole(path := tmp_path / "my [1].db")
    return path


def run_on(database, *days, **how):
    """Returns the days of January that have a backup afterwards."""
    for day in days:
        rotate_backups(database, FIRST + timedelta(day - 1), **how)
    return [int(file.stem[-2:]) for file in copies(database)]


def test_there_is_one_a_day_for_seven_days(database):
    assert rotate_backups(database, FIRST).name == "my [1]-2030-01-01.db" and rotate_backups(database, FIRST) is None
    assert run_on(database, *range(2, 8)) == [1, 2, 3, 4, 5, 6, 7]
    assert run_on(database, 8, 8, 9) == [3, 4, 5, 6, 7, 8, 9]


def test_a_laptop_keeps_them_by_age_and_not_by_number(database):
    assert run_on(database, 1, 4, 9) == [4, 9]
    assert run_on(database, 25) == [25]


def test_one_dated_by_a_wrong_clock_is_not_kept_for_ever(database):
    assert run_on(database, 30, 2) == [2]


def test_switched_off_they_still_expire(database):
    run_on(database, 1, 2)
    assert run_on(database, 8, make=False) == [2] and run_on(database, 9, make=False) == []


def test_the_last_good_one_outlives_a_fault(database):
    run_on(database, 1, 2)
    database.write_bytes(b"not a database" * 100)
    with pytest.raises(UnusableDatabase, match="damaged"):
        run_on(database, 20)
    assert run_on(database) == [2]


def test_a_backup_never_takes_the_last_of_the_disk(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=database.stat().st_size + 1))
    with pytest.raises(UnusableDatabase, match="too little room"):
        run_on(database, 1)
    assert run_on(database) == []


def test_what_a_kill_left_goes_and_other_files_stay(database):
    backup = rotate_backups(database, FIRST)
    others = {backup.with_name(name) for name in ("my [1]-20300101-120000.db", "other-2030-01-01.db", "notes.txt")}
    for file in (*others, backup.with_name("my [1]-2030-01-02.db.partial")):
        file.touch()
    latest = rotate_backups(database, FIRST + timedelta(20))
    assert set(backup.parent.iterdir()) == {*others, latest}


def test_a_killed_bots_last_sign_of_life_goes_stale(database):
    (mark := database.with_name(f"{database.name}.alive")).touch()
    assert is_healthy(database)
    os.utime(mark, (then := time.time() - SILENCE - 1, then))
    assert not is_healthy(database)
