"""`/host`: running a match."""
