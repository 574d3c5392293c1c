"""Endless Horse Race on Discord."""
