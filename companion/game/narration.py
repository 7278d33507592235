"""Events as lines for people."""

from companion.game import events as e
from companion.game.options import Options
from companion.language import N_
from companion.rules.ending import Ending
from companion.text import Text

GAMES = {"reversi": N_("A game of Reversi begins."), "backgammon": N_("A game of backgammon begins.")}
WINS = {1: N_("a single game"), 2: N_("a gammon"), 3: N_("a backgammon")}
LINES: dict[type[e.Event], str] = {
    e.NextGame: N_("Game {number} begins."),
    e.Move: N_("{name} plays {move}."),
    e.Pass: N_("{name} cannot move, and passes."),
    e.Roll: N_("{name} rolls {roll}."),
    e.Tie: N_("Both rolled {die}."),
    e.Reroll: N_("{name} rolls again."),
    e.PlayMade: N_("{name} plays {roll}: {move}."),
    e.Double: N_("{name} doubles to {value}."),
    e.Take: N_("{name} takes."),
    e.Drop: N_("{name} drops."),
    e.Beaver: N_("{name} beavers to {value}."),
    e.Resignation: N_("{name} offers to resign {win}."),
    e.ResignationRefused: N_("{name} refuses the resignation."),
    e.Edit: N_("The game goes on from the board as it is."),
    e.Illegal: N_("Warning: {message} {fix}"),
    e.Repaired: N_("The board is right again."),
    e.Stands: N_("The position stands."),
    e.Takeback: N_("{moves} moves are taken back."),
    e.GameOver: N_("{name} wins! Black {black}, White {white}."),
    e.FlagFell: N_("{name} has lost on time."),
    e.ScoreSet: N_("The score is set to {score}."),
    e.CubeSet: N_("The cube is set to {value}."),
    e.Doubt: N_("Doubt: {message}"),
}


def narrate(event: e.Event, options: Options) -> Text | None:
    """One line, or None for an event that people need not hear of."""
    values = dict(vars(event))
    if player := values.get("player") or values.get("winner"):
        values["name"] = options.name(player)
    if "dice" in values:
        values["roll"] = "{}-{}".format(*values["dice"])
    if times := values.get("times"):
        values["win"] = Text(WINS[times])
    if score := values.get("score"):
        values["score"] = "{}–{}".format(*score)
    if not (template := _template(event, options)):
        return None
    return Text(template, {name: value for name, value in values.items() if f"{{{name}}}" in template})


def _template(event: e.Event, options: Options) -> str:
    match event:
        case e.Start():
            return GAMES[event.game]
        case e.Roll(opening=True) if not options.variant.plays_opening_roll:
            return N_("{name} has the higher die, and starts.")
        case e.Edit(chosen=True):
            return N_("It is played from a chosen position.")
        case e.PlayMade(move=""):
            return N_("{name} cannot move with {roll}.")
        case e.Takeback(moves=0):
            return N_("The last action is undone.")
        case e.Takeback(moves=1):
            return N_("{moves} move is taken back.")
        case e.GameOver(ending=Ending.TIME, black=int()):
            return N_("{name} wins on time! Black {black}, White {white}.")
        case e.GameOver(ending=Ending.TIME):
            return N_("{name} wins on time!")
        case e.GameOver(points=1):
            return N_("{name} wins {points} point.")
        case e.GameOver(points=int()):
            return N_("{name} wins {points} points.")
        case e.GameOver(black=None):
            return N_("{name} wins!") if event.winner else N_("It is a draw.")
        case e.GameOver(winner=None):
            return N_("It is a draw. Black {black}, White {white}.")
    return LINES.get(type(event), "")
