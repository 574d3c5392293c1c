"""Scamming Horse Race, from The Genius."""
