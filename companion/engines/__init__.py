"""GNU Backgammon, gtp-rhino and the built-in engines."""
