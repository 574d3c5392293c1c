"""Endless Horse Race: a Death Match of logic puzzles, a buzzer and fake clues."""
