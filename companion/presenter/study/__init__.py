"""The scene of a position that is being studied."""
