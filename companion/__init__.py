"""A referee, teacher and dice tracker for real Reversi and backgammon boards."""
