"""Shipped game data."""
