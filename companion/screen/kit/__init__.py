"""Smooth shapes, fitted text and the theme. Knows no game."""
