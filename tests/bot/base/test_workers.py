import os
import signal
from contextlib import closing
from functools import partial

import pytest

from bot.base.workers import Pool, WorkerLost
from engines.core import Unreadable
from engines.core.options import parse_duration


def test_a_worker_answers_refuses_and_is_replaced_when_killed():
    with closing(Pool(2)) as pool:
        first = pool.submit(os.getpid).result()
        assert pool.submit(partial(print, "not an answer", flush=True)).result() is None
        assert pool.submit(partial(parse_duration, "2 min")).result() == 120
        with pytest.raises(Unreadable, match="needs a unit") as raised:
            pool.submit(partial(parse_duration, "2")).result()
        assert "options.py" in str(raised.value.__cause__)
        assert pool.submit(os.getpid).result() == first != os.getpid()
        os.kill(first, signal.SIGKILL)
        assert pool.submit(os.getpid).result() != first
        with pytest.raises(WorkerLost):
            pool.submit(partial(os._exit, 1)).result()
