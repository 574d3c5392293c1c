"""Monorail on Discord."""
