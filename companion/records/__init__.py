"""Games as they are stored and exchanged."""
