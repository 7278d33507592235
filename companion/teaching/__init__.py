"""Hints, lessons, puzzles and the opponent."""
