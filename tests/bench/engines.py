"""The engines' tests with many more seeds and tables than the suite can afford.

Arguments go to pytest: `tests/cogs` also plays practice and a season at full length.
"""

import os
import subprocess
import sys

from tests.support.effort import VARIABLE

if __name__ == "__main__":
    chosen = sys.argv[1:] or ["tests/engines", "tests/test_conformance.py"]
    command = [sys.executable, "-m", "pytest", *chosen]
    sys.exit(subprocess.run(command, env=os.environ | {VARIABLE: "1"}, check=False).returncode)
