"""One module for each part of the screen that fills it."""
