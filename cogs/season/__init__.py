"""`/season` and `/garnets`."""
