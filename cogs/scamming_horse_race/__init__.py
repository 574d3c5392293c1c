"""Scamming Horse Race on Discord."""
