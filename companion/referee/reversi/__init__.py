"""Reversi: on the screen, as a plain clock, or by camera."""
