"""Open, Pass on Discord."""
