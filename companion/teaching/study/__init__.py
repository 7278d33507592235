"""Studying a position: stepping through a game, trying other moves, and playing on."""
