"""Winning Streak on Discord."""
