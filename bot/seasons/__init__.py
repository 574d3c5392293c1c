"""Seasons on Discord: the matches that a season asks for, and who is still in it."""
