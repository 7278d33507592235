"""What each step of an account costs, in nats: about the log of how much rarer it is than ordinary play.

A misreading costs what vision says it does, which is at most 9.2 for a place and 7.6 for a die. The slips
are priced below that, so that clear evidence always beats the rules.
"""

# Dice
REROLL = 3.9  # of dice that lay flat
PLAYED_COCKED = 3.0  # at most: it may only have looked so
PUSHED = 2.0  # both dice to another spot
OTHER_DICE = 14.0  # at most, for their showing other faces then
NUDGED = 1.0  # one of them
SAME_SPOT = 3.0  # a new throw leaves a die just as it lay
LONE_DIE = 2.0  # the other is out of sight
PHANTOM = 5.0  # at most, for each die that is none, or that is there and not seen
TOSSED = 2.0  # dice thrown for no turn, on a board that is being set up
UNSEEN = 6.0  # a turn whose dice were never seen
UNSEEN_AGAIN = 1.5  # the same after another such turn, or in the dark
HASTY = 2.0  # and begun before the last one was seen to end
NO_ROLL = 0.2  # by a player who is closed out
SLIP_OF_THE_EYE = 3.0  # a roll that costs more than this to believe is a doubt

# A turn's end
UNSIGNALLED = 3.0  # the dice still lie, and nobody has pressed a button
LINGERING = 2.0  # the turn goes on after its signal, under a hand or with the play complete
OVERLOOKED = 2.0  # its dice still lie, though they are no longer seen; besides the doubt that they are dice
HELD = 9.0  # it goes on after its signal in plain view
TAKEN_BACK = 3.5
EACH_FURTHER_BACK = 1.0

# Checkers, for each place
IN_PLAY = 0.5  # the mover's own, which may be tried anywhere until the turn ends
MEDDLED = 2.5  # the opponent's, in the middle of a turn
HANDLED = 1.5  # any change to a board that is wrong, or is being cleared
OUT_OF_SIGHT = 6.0  # the most for all such changes while the camera was blind
MISPLAYED = 1.0  # away from the nearest legal play

# Slips
SLIP = 3.0
LOST = 2.2  # each checker that has vanished
SURPLUS = 8.0  # each that has come from nowhere
WILDEST = 4.5  # the most that misplaced checkers add to a slip, so that it is cheaper than HELD
MENDED_LATE = 3.0  # after the game has gone on, and twice that once the same player has rolled again
TO_BE_MENDED = 3.0  # a disturbed board is played on, and will be put right
DISTURBED = 3.0  # checkers moved between turns
BESIDE_THE_DICE = 3.0  # and while the last dice still lie, when it is more likely that turn going on
LEFT_DISTURBED = 2.0  # and left so
REBUILT = 3.0  # the game goes on from such a board
OTHER_MOVER = 2.0  # where whose turn it is was a guess
TURNED = 4.0  # the board lies otherwise, after it was lost and found

# The cube
DOUBLE = 0.5
DOUBLE_CLOSED_OUT = 1.8
DOUBLE_AFTER_REROLL = 2.0  # more: it is too late by then, unless those were no dice
DOUBLE_UNSEEN = 5.0  # the cube went straight to the taker
ILLEGAL_DOUBLE = 3.5
ILLEGAL_TAKE = 5.0  # the opponent goes along with it
CUBE_MOVED = 2.5  # what only looks like the cube seldom turns up in a new place
STRAY_CUBE = 5.0  # at most: it is not the cube, or has moved for no reason
NO_ANSWER = 5.5  # the cube has gone to an end, and is not taken
TAKE_UNSEEN = 1.0  # the doubler rolls, and the cube is out of sight
LEFT_LYING = 3.0  # it is still on the field
TAKE_BELIED = 7.0  # it has been put back
OTHER_END = 3.5  # the taker keeps it at the end that is not by their own home board
CUBE_PUT_BACK = 2.0  # a drop, before any checker is touched

# A game's end
UNSETTLED = 3.0  # conceded while the result was open, or not conceded when a settled game is swept away
RESTARTED = 10.0  # a game under way where the last had ended
