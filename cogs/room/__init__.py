"""`/room`: a season's channels and roles."""
