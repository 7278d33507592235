"""The screen: draws the state of things, and turns buttons, keys and touches into requests."""

import os

# Standard output may be carrying JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
