"""Puzzles: a person's own mistakes, and easy ones for each lesson."""
