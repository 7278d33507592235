"""Correcting a stored game: an edited record is checked against the rules, and becomes events to append."""
