"""Trying out a server before a season is trusted to it."""
