"""Moves and openings."""
