import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from bot.base.workers import Pool, WorkerLost
from engines.core import Unreadable
from engines.core.options import parse_duration


@pytest.mark.slow
async def test_a_worker_answers_refuses_and_is_replaced_when_killed():
    with closing(Pool(1, seconds=60)) as pool:
        first = await pool.run(os.getpid)
        assert await pool.run(print, "not an answer", flush=True) is None
        assert await pool.run(parse_duration, "2 min") == 120
        with pytest.raises(Unreadable, match="needs a unit") as raised:
            await pool.run(parse_duration, "2")
        assert "options.py" in str(raised.value.__cause__)
        assert await pool.run(os.getpid) == first != os.getpid()
        psutil.Process(first).kill()
        assert await pool.run(os.getpid) != first
        with pytest.raises(WorkerLost):
            await pool.run(os._exit, 1)
        assert await pool.run(abs, -1) == 1


async def test_a_job_that_never_ends_is_stopped_and_the_next_is_done():
    with closing(Pool(1, seconds=0.5)) as pool:
        with pytest.raises(WorkerLost):
            await pool.run(time.sleep, 3600)
        assert await pool.run(abs, -1) == 1


def test_a_program_with_no_main_guard_is_not_run_again_by_its_workers(tmp_path):
    script = "import asyncio\nfrom bot.base.workers import aside\nprint('ran', asyncio.run(aside(abs, -1)))"
    (program := tmp_path / "program.py").write_text(script)
    done = subprocess.run([sys.executable, program], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr, done.returncode) == ("ran 1\n", "", 0)
