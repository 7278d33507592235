"""Reversi for the tutor: engines and reasons."""
