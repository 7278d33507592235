"""The transcripts, GGF, SGF, PGN, WTHOR files and spreadsheets of Reversi."""
