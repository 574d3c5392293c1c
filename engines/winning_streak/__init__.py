"""Winning Streak, a Death Match from The Genius (tvN)."""
