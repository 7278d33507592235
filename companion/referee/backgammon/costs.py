"""The steps of a backgammon match, each with how seldom it is assumed to come where no fit says otherwise.

A misreading costs what vision says it does, which is at most 9.2 for a place and 7.6 for a die. A small slip
comes to less than that, so that clear evidence beats the rules.
"""

from companion.referee.step import AccountStep

# Dice
REROLL = AccountStep("backgammon: dice that lay flat are thrown again", 50)
PUSHED = AccountStep("backgammon: dice are pushed to another spot", 7)
SAME_SPOT = AccountStep("backgammon: a throw leaves a die just as it lay", 20)
LONE_DIE = AccountStep("backgammon: one die is out of sight", 7)
TOSSED = AccountStep("backgammon: dice are thrown for no turn, between games", 55)
UNSEEN = AccountStep("backgammon: a turn's dice are never seen", 400)
UNSEEN_AGAIN = AccountStep("backgammon: nor are the next turn's, or those in a gap", 4.5, among=UNSEEN)
NO_ROLL = AccountStep("backgammon: a closed-out player does not roll", 1.2)

# A turn's end
UNSIGNALLED = AccountStep("backgammon: a turn ends with no signal", 20)
LINGERING = AccountStep("backgammon: a turn goes on under a hand after its signal, or after a whole play", 7)
LIFTED_FIRST = AccountStep("backgammon: the dice are picked up before they are played", 3000)
PAUSED = AccountStep("backgammon: a turn with no signal to come goes on after a pause", 400)
UNREADY = AccountStep("backgammon: the opponent rolls by button before it has ended", 1000)
TAKEN_BACK = AccountStep("backgammon: a take-back", 33)
FURTHER_BACK = AccountStep("backgammon: one more play taken back", 2.7, among=TAKEN_BACK)

# Slips
SLIP = AccountStep("backgammon: a slip", 20, fitted=False)
MISPLAYED = AccountStep("backgammon: a place is wrong in it", 2.7, fitted=False)
VANISHED = AccountStep("backgammon: a checker has vanished in it", 9, among=SLIP, fitted=False)
SURPLUS = AccountStep("backgammon: a checker has come from nowhere in it", 3000, among=SLIP)
HANDLED = AccountStep(
    "backgammon: a place changes on a board that is wrong or being cleared", 4.5, fitted=False
)
MENDED_LATE = AccountStep("backgammon: a slip is mended after the game went on", 20, among=SLIP)
DISTURBED = AccountStep("backgammon: checkers are moved between turns", 20)
LEFT_DISTURBED = AccountStep("backgammon: and are left so", 7, among=DISTURBED)
PLAYED_FROM = AccountStep("backgammon: and are played from", 20, among=DISTURBED)

# Losing track
LOST_TRACK = AccountStep("backgammon: we lose track", 10_000)
LOST_AGAIN = AccountStep("backgammon: we lose track in a gap, or soon after we last did", 4.5, fitted=False)
JOINED = AccountStep("backgammon: the first game seen is under way", 7)
TURNED = AccountStep("backgammon: the board lies otherwise than it did", 55)

# The cube
DOUBLE = AccountStep("backgammon: the cube is laid on the field", 1.6, fitted=False)
DOUBLE_OUT_OF_STEP = AccountStep("backgammon: by a closed-out player, or after a throw", 4, among=DOUBLE)
DOUBLE_UNSEEN = AccountStep("backgammon: the cube goes straight to the taker", 150)
ILLEGAL_DOUBLE = AccountStep("backgammon: an illegal double", 33)
ILLEGAL_TAKE = AccountStep("backgammon: and the opponent goes along with it", 150, among=ILLEGAL_DOUBLE)
STRAY_CUBE = AccountStep("backgammon: what looks like the cube moves for no reason", 12)
TAKE_UNSEEN = AccountStep("backgammon: it is taken to somewhere out of sight", 2.7, among=DOUBLE)
TAKE_ASKEW = AccountStep("backgammon: it is taken, and left lying or kept at the wrong end", 40, among=DOUBLE)
TAKE_BELIED = AccountStep("backgammon: it is taken, and yet put back", 1000, among=DOUBLE)
NO_ANSWER = AccountStep("backgammon: it goes to an end, and is not taken", 250, among=DOUBLE)
PUT_BACK = AccountStep("backgammon: it is dropped, and put back before any checker", 7, among=DOUBLE)

# A game's end
UNSETTLED = AccountStep("backgammon: a game is given up while open, or a settled one is not", 20)
