"""Seeded fuzzing of whatever reads people's input. `python -m tests.bench.fuzz` runs it."""
