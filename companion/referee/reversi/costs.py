"""The steps of a game of Reversi, each with how seldom it is assumed to come where no fit says otherwise.

A misread square costs what vision says it does, which is at most 9.2. A small slip comes to less than that,
so that clear evidence beats the rules.
"""

from companion.referee.step import AccountStep

MOVE = AccountStep("reversi: a move between two looks", 3.3, fitted=False)
UNDER_WAY = AccountStep("reversi: a move seen half made", 12)
LEFT_HALF_MADE = AccountStep("reversi: and left so", 7, among=UNDER_WAY)
SLIP = AccountStep("reversi: a slip", 33, fitted=False)
EACH_SQUARE = AccountStep("reversi: a square that is wrong, or changes on a wrong board", 2.7, fitted=False)
STRAY_DISC = AccountStep("reversi: a disc that no move accounts for", 4.5, among=SLIP)
ASTRAY = AccountStep("reversi: a disc only seems to lie across a line", 33)
MENDED_LATE = AccountStep("reversi: a slip mended after the game went on", 1.6, among=SLIP)
TAKEN_BACK = AccountStep("reversi: a take-back", 12)
FURTHER_BACK = AccountStep("reversi: one more move taken back", 1.3, among=TAKEN_BACK)
LINGERING = AccountStep("reversi: a wrong board that nothing can follow", 20)
LAST_STANDS = AccountStep("reversi: a slip in the last move stands", 6)
LAST_MENDED = AccountStep("reversi: it is still to be mended after the wait", 330)
EDITED = AccountStep("reversi: play goes on from a slip that was no move", 20, among=SLIP)
LOST_TRACK = AccountStep("reversi: play goes on from a board that was being cleared", 400)
OTHER_MOVER = AccountStep("reversi: the guess at whose turn it is was wrong", 7)
TURNED = AccountStep("reversi: the board lies otherwise", 20)
NEW_GAME = AccountStep("reversi: a new game with no clearing seen", 400)
