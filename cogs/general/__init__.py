"""Help, the list of games, their rules, and a server's set-up."""
