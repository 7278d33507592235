"""Pictures of every screen, drawn from made-up games."""

import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
