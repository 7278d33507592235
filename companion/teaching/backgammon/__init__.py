"""Guiding a play, and a lesson's exercises."""
