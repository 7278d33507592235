"""A backgammon match's state, and which of its lines may follow which."""
