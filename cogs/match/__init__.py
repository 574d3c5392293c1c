"""`/match`: setting a match up, and looking at it."""
