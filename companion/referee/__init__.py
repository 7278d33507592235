"""Evidence, commands and time in; events and a view out. Nothing here reads, writes or waits."""
