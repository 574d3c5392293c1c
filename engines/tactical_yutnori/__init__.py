"""Tactical Yutnori, a Death Match from The Genius."""
