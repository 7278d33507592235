"""The rules of both games, as immutable values. Standard library only."""
