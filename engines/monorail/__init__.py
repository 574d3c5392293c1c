"""Monorail, a Death Match from The Genius."""
