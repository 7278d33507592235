"""One module for each kind of game file."""
