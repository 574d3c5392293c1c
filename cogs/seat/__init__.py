"""`/me` and `/submit`: what a seat does in every game."""
