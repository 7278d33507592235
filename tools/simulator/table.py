"""The simulator's front door. A seed fixes the set, the camera, the lamp and the clutter.

Places are (x, y) from 0 to 1 across the field, in the board's own frame. `wild` widens everything to the
range that the networks are trained on; they use seeds below 1,000,000, so tests and reports use higher ones.
"""

from tools.simulator.backgammon import BackgammonTable, Cube, Die
from tools.simulator.reversi import ReversiTable
from tools.simulator.stage import Hand

__all__ = ["BackgammonTable", "Cube", "Die", "Hand", "ReversiTable"]
