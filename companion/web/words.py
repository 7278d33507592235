"""The scripts' own text, which is translated by the same catalogues as Python's."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).with_name("static")


@cache
def marked_words() -> list[str]:
    """Each is written in a script as _("text")."""
    scripts = (path.read_text("utf-8") for path in sorted(STATIC.glob("*.js")))
    return [text for script in scripts for text in re.findall(r'\b_\(\s*"([^"]+)"', script)]
