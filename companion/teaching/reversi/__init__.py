"""Guiding a move, and a lesson's exercises."""
