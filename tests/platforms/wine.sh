#!/usr/bin/env bash
# Tries Dealer on Python for Windows, under Wine 10 or later. It needs micromamba, and a python3 with pip.
#
#   tests/platforms/wine.sh FOLDER                   dealer setup, two matches, and the quick tests
#   tests/platforms/wine.sh FOLDER -m pytest tests   anything else
#
# FOLDER keeps that Python and Wine's own files between runs. WINE names the command, if it is not `wine`.
set -euo pipefail
folder=$(realpath -m "$1")
shift
cd "$(dirname "$0")/../.."

python() {
  WINEPREFIX="$folder/prefix" WINEDEBUG=-all WINEPATH="Z:$folder/python/Library/bin" \
    "${WINE:-wine}" "$folder/python/python.exe" "$@" </dev/null 2>&1 | cat
}

if [ ! -e "$folder/ready" ]; then
  micromamba create -y -q -p "$folder/python" --platform win-64 -c conda-forge python=3.12
  # It would hide Lib, since Wine ignores case.
  rm -rf "$folder/python/lib"
  # This machine's pip fetches, and Windows's own installs. The first goes by this machine's markers, so colorama is named.
  python3 -m pip wheel -q --no-deps --wheel-dir "$folder/wheels" .
  python3 -m pip download -q --platform win_amd64 --python-version 3.12 --only-binary=:all: --dest "$folder/wheels" \
    "$(echo "$folder"/wheels/genius_dealer-*.whl)[test]" colorama
  python -m ensurepip
  python -m pip --isolated install -q --no-compile --no-index --find-links "Z:$folder/wheels" 'genius-dealer[test]'
  touch "$folder/ready"
fi

if [ $# -gt 0 ]; then
  python "$@"
else
  python -m tests.platforms.first_day
  python -m pytest -q --collect-only | tail -n 1
  python -m pytest -q -n 2 -m 'not slow' tests/bot tests/engines
  python -m pytest -q -n 2 tests/sockets/test_{running,setup,unattended}.py
fi
