"""Checker plays and cube decisions."""
