"""Open, Pass, from The Genius."""
