"""Backgammon for the tutor: engines, reasons and the cube."""
