"""`/design`: a server's own games."""
