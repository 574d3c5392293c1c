"""`/practice`."""
