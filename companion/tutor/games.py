"""The games that the tutor knows."""

from companion.tutor.backgammon import subject as backgammon
from companion.tutor.reversi import subject as reversi
from companion.tutor.subject import Subject

SUBJECTS: dict[str, Subject] = {"reversi": reversi, "backgammon": backgammon}
