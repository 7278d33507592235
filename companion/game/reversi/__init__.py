"""A game of Reversi's state, and which of its lines may follow which."""
