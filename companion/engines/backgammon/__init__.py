"""GNU Backgammon, and the built-in network and cube formulas."""
