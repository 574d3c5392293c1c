"""The rules of every game, as pure functions: no Discord, database, clock, files or global randomness."""
