"""Game files to events, and a record's lines back to files."""
