"""Genius Board on Discord."""
