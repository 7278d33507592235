"""Pixels to evidence. Knows no rules."""
