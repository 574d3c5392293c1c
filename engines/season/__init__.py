"""A season: episodes, eliminations and the final. It asks for matches by game id, and names no game."""
