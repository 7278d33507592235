"""The one record of a game: its events, the fold that gives its state, its lines, and mending it."""
