"""The .mat and SGF files of backgammon."""
