"""Running a match of any game: its clocks, its log, its export, and computers that play it."""
