"""A scripted game of backgammon: each turn, with the slip, habit or disturbance that comes with it."""

from collections.abc import Mapping, Sequence

from companion.rules.backgammon import OFF, ROLLS, Play, Position, Reason, Win
from tools.games.gestures import Gestures
from tools.games.players import Turn, play_out, roll, slip, swapped_checkers
from tools.games.script import DISTURBANCES, Script, Touch
from tools.simulator.table import BackgammonTable

SLIPS = {reason.replace("_", " "): reason for reason in Reason if reason is not Reason.LARGER_DIE}
PLAYED_PAST = {f"{kind}, played past": SLIPS[kind] for kind in ("die unplayed", "wrong distance")}
HABITS = ("trial move", "checker in hand", "take-back", "cup at the edge")
THROWN_AGAIN = ("cocked die", "die on a checker", "die off the board")
WITH_REAL_DICE = (
    *THROWN_AGAIN,
    "die on the bar",
    "quick lift",
    "tumbling dice",
    "dice among checkers",
    "dice pushed aside",
    "quick roll",
    "missed turn",
)
AT_TABLES = {  # the ways of throwing that have room for these
    "die off the board": ("right",),
    "die on the bar": ("anywhere",),
    "die on a checker": ("right", "anywhere"),
}


def backgammon_script(
    seed: int, incidents: Mapping[int, str] | None = None, turns: Sequence[Turn] = ()
) -> Script:
    """One game for money, played out with real dice and no cube. `incidents` are by the turn's number."""
    script = Script(
        "backgammon", seed, lambda resolution: BackgammonTable(seed, resolution), {"dice": "real"}
    )
    table = Gestures(script)
    turns = turns or play_out(table.rng)
    if incidents is None:
        kinds = ["die unplayed", "wrong distance", *table.rng.sample(sorted(SLIPS), 4), *HABITS]
        incidents = table.schedule([*kinds, *DISTURBANCES, *WITH_REAL_DICE], len(turns))
    due: list[str] = []
    table.wait(2.5)
    for number, turn in enumerate(turns):
        due += [incidents[number]] if number in incidents else []
        play_turn(table, turn, next_incident(table, turn, due), opening=not number)
    script.results.append({"winner": turn.player.value, "points": int(turn.play.result.win or Win.SINGLE)})
    table.wait(2.0)
    return script


def next_incident(table: Gestures, turn: Turn, due: list[str]) -> str | None:
    """Take from those that are due the first for which this turn has room."""
    kind = next((kind for kind in due if not table.hurried and _has_room(table, kind, turn)), None)
    if kind:
        due.remove(kind)
    return kind


def _has_room(table: Gestures, kind: str, turn: Turn) -> bool:
    if kind in AT_TABLES and table.habits.throws not in AT_TABLES[kind]:
        return False
    if kind in THROWN_AGAIN and turn.before.swapped().closed_out:
        return False  # it would pass for the closed-out player's own roll
    if reason := (SLIPS | PLAYED_PAST).get(kind):
        return slip(table.rng, turn, reason) is not None and (kind in SLIPS or turn.before.has_contact)
    if kind == "illegal double":  # that is for the match to make room for
        return False
    if kind == "checkers swapped":
        return turn.before.has_contact and swapped_checkers(table.rng, turn.before) is not None
    if kind == "missed turn":  # unseen dice can be known only from a play that no other roll allows
        fits = [
            dice for dice in ROLLS if turn.play.result in [p.result for p in turn.before.legal_plays(dice)]
        ]
        return len(fits) == 1 and not turn.play.result.win
    if kind in ("trial move", "take-back"):
        return len(turn.before.legal_plays(turn.dice)) > 1 and turn.before.mover[OFF] < 10
    return bool(turn.play.steps) or kind in (*DISTURBANCES, "darkness")


def play_turn(table: Gestures, turn: Turn, kind: str | None, opening: bool) -> Position:
    """Returns the board that it leaves, which is a wrong one if a slip is played past."""
    rng, (player, before, dice, play) = table.rng, turn
    _before_the_roll(table, turn, kind, opening)
    if opening and not table.habits.variant.plays_opening_roll:  # one die each, only to see who starts
        table.throw(turn, tuple(rng.sample(range(1, 7), 2)), None, opening)
        table.lift(player)
        opening = False
    table.throw(turn, dice, None if kind in THROWN_AGAIN else kind, opening)
    if kind == "dice pushed aside":
        table.push_dice(turn)
    elif kind in ("trial move", "take-back"):
        other = rng.choice([other for other in before.legal_plays(dice) if other.result != play.result])
        table.step(player, before, other.steps, None)
        if kind == "take-back":
            table.end_turn(player)
        table.wait(1.0, 2.0)
        table.reach(player, table.carrying(player, other.result, before))
        table.wait(0.6, 1.2)
    if kind and (reason := (SLIPS | PLAYED_PAST).get(kind)) and (wrong := slip(rng, turn, reason)):
        table.reach(player, table.carrying(player, before, wrong))
        table.wait(0.6, 1.0)
        table.end_turn(player)
        if kind in PLAYED_PAST:
            table.left_standing(reason)
            play = Play((), wrong)
        else:
            table.fault(kind, player, table.carrying(player, wrong, play.result))
    else:
        table.step(player, before, play.steps, kind)
        if kind != "quick lift":
            table.end_turn(player)
    hurried = kind in ("quick roll", "missed turn", *PLAYED_PAST)
    table.moved(player, not hurried, dice=sorted(dice, reverse=True), position_id=play.result.id)
    if kind != "quick roll":
        table.wait(0.8, 1.4)
    return play.result


def _before_the_roll(table: Gestures, turn: Turn, kind: str | None, opening: bool) -> None:
    rng, player, before = table.rng, turn.player, turn.before
    if kind in (*DISTURBANCES, "darkness"):
        table.disturb(kind or "", player)
    elif kind:
        table.note(kind)
    if kind == "cup at the edge":
        spot = (rng.choice([-0.1, 1.1]), rng.choice([0.3, 0.7]))
        table.reach(player, [Touch(spot, table.scene | {"cup": spot})])
    elif kind == "opening tie":
        table.throw(turn, (rng.randint(1, 6),) * 2, kind, opening)
        table.lift(player)
    elif kind in THROWN_AGAIN:
        table.throw(
            turn, next(d for d in iter(lambda: roll(rng), None) if before.legal_plays(d)), kind, opening
        )
        table.lift(player)
    elif kind == "checkers swapped" and (swapped := swapped_checkers(rng, before)):
        table.reach(player, table.carrying(player, before, swapped))
        table.fault("board changed", player, table.carrying(player, swapped, before), seconds=6.0)
        table.wait(1.0, 1.6)
