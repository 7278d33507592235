"""What each step of an account costs, in nats: about the log of how much rarer it is than ordinary play.

A misread square costs what vision says it does, which is at most 9.2. The slips are priced below that, so
that clear evidence always beats the rules.
"""

MOVE = 1.2
UNFINISHED = 2.5  # a move whose discs are still being flipped; if that lasts, it costs as a slip
SLIP = 3.5
EACH_SQUARE = 1.0  # that a slip leaves wrong
MOST_SQUARES = 8  # that count, so that a cleared board costs no more
STRAY_DISC = 1.5  # that no move accounts for
ASTRAY = 3.5  # each square that seems to have a disc across its lines, and has none
MENDED_LATE = 0.5  # a slip is put right after the game has gone on
TAKEN_BACK = 2.5
EACH_FURTHER_BACK = 0.25
LINGERING = 3.0  # a wrong board that nothing can follow: the start of a game, or the end of a recording
LAST_STANDS = 1.8  # a slip in the last move stands, though no reply can show it
LAST_MENDED = 3.8  # it is still to be mended, though the patience has run out
EDITED = 3.0  # the game goes on from a wrong board that was no move at all
REBUILT = 6.0  # the game goes on from a board that was being cleared
OTHER_MOVER = 2.0  # where whose turn it is was a guess
TURNED = 3.0  # the board lies otherwise
NEW_GAME = 6.0  # with no clearing seen
