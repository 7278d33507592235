"""Decisions, their grades and reasons, reviews of whole games, and a player's progress."""
