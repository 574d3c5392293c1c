"""Tactical Yutnori on Discord."""
