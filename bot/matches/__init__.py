"""Matches on Discord: who is in them, what an input does to one, and who is told."""
