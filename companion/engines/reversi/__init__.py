"""gtp-rhino, and the built-in search."""
