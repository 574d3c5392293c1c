"""The custom match on Discord."""
