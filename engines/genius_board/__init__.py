"""Genius Board, a game of numbered tiles for two to four."""
