"""Long runs and measurements. Each is a command: `python -m tests.bench.crashes --help`."""
