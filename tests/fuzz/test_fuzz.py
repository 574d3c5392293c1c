import json
import subprocess
import sys
from pathlib import Path

import pytest

from engines.core.registry import installed_games

pytest.importorskip("resource", reason="the caps on memory and time need Unix")

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)


def test_no_parser_crashes_or_hangs():
    short = ("--inputs=30", "--steps=60", "--upload-size=2000")
    done = run("-m", "tests.bench.fuzz", *short, "--json")
    assert done.stdout, done.stderr
    tallies = {tally["name"]: tally for tally in json.loads(done.stdout)}
    assert {name: tally["faults"] for name, tally in tallies.items() if tally["faults"]} == {}
    for id in installed_games():
        assert tallies[f"{id} move"]["accepted"] and tallies[f"{id} move"]["refused"]


def test_a_crash_a_hang_and_a_glutton_are_caught():
    script = """
import re
from tests.fuzz import harness
harness.HANG = 0.1
harness.cap_this_process()
for read in (int, lambda text: re.fullmatch("(a+)+b", "a" * 99), lambda text: bytearray(2 * harness.MEMORY)):
    print(*harness.fuzz(harness.Target("broken", [("x", read)]), 1, "seed").faults)
"""
    assert [line.split()[0] for line in run("-c", script).stdout.splitlines()] == ["ValueError", "Hang", "MemoryError"]
