"""SQLite and files in the data folder: the log of games, the players and the pictures."""
