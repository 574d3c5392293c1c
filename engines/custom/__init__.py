"""A frame for a game that the host invents and runs."""
