"""The games that can be reviewed."""

from companion.analysis.backgammon import subject as backgammon
from companion.analysis.reversi import subject as reversi
from companion.analysis.subject import Subject

SUBJECTS: dict[str, Subject] = {"reversi": reversi, "backgammon": backgammon}
