"""Backgammon: the dice, cube and match tracker, and the camera referee built on it."""
