"""Data that earlier releases wrote, in a folder for each version. Every later release must open it and play on.

`python -m tests.saved.make` writes the folder of the version in `pyproject.toml`. Run it once for each release, and
never again for a version that has been released.
"""
