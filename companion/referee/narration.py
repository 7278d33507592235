"""Events as lines for people."""

from companion.language import N_, _, ngettext
from companion.referee import events as e
from companion.referee.options import Options

GAMES = {"reversi": N_("A game of Reversi begins."), "backgammon": N_("A game of backgammon begins.")}
WINS = {1: N_("a single game"), 2: N_("a gammon"), 3: N_("a backgammon")}
LINES: dict[type[e.Event], str] = {
    e.NextGame: N_("Game {number} begins."),
    e.Move: N_("{name} plays {move}."),
    e.Pass: N_("{name} cannot move, and passes."),
    e.Roll: N_("{name} rolls {roll}."),
    e.Tie: N_("Both rolled {die}."),
    e.Reroll: N_("{name} rolls again."),
    e.Play: N_("{name} plays {roll}: {move}."),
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
    e.Doubt: N_("Doubt: {message}"),
}


def narrate(event: e.Event, options: Options) -> str | None:
    """One line in the current language, or None for an event that people need not hear of."""
    values = dict(vars(event))
    if player := values.get("player") or values.get("winner"):
        values["name"] = options.name(player)
    if "dice" in values:
        values["roll"] = "{}-{}".format(*values["dice"])
    if times := values.get("times"):
        values["win"] = _(WINS[times])
    template = _template(event, options)
    return template.format(**values) if template else None


def _template(event: e.Event, options: Options) -> str:
    match event:
        case e.Start():
            return _(GAMES[event.game])
        case e.Roll(opening=True) if not options.variant.plays_opening_roll:
            return _("{name} has the higher die, and starts.")
        case e.Play(move=""):
            return _("{name} cannot move with {roll}.")
        case e.Takeback(moves=0):
            return _("The last action is undone.")
        case e.Takeback():
            return ngettext("{moves} move is taken back.", "{moves} moves are taken back.", event.moves)
        case e.GameOver(points=int(points)):
            return ngettext("{name} wins {points} point.", "{name} wins {points} points.", points)
        case e.GameOver():
            verdict = _("{name} wins!") if event.winner else _("It is a draw.")
            return verdict if event.black is None else verdict + " " + _("Black {black}, White {white}.")
    return _(LINES.get(type(event), ""))
