"""The Whims of a Goddess on Discord."""
