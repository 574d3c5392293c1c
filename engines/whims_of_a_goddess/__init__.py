"""The Whims of a Goddess, by e_is_cool and elara."""
