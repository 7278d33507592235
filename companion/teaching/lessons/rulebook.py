"""The rules of each game, one to a card, for the rules page and the guided first game."""

from dataclasses import dataclass, replace

from companion.analysis.diagram import Diagram, Marks
from companion.game.options import Options
from companion.language import N_
from companion.rules import backgammon, reversi
from companion.rules.backgammon import OFF, Cube, Variant, parse_steps
from companion.rules.player import Player
from companion.text import Text

HOME = tuple(range(1, 7))


@dataclass(frozen=True)
class Rule:
    title: Text
    text: Text
    example: Diagram


def _rule(title: str, text: str, example: Diagram) -> Rule:
    return Rule(Text(title), Text(text), example)


def _discs(black: str = "d5 e4", white: str = "d4 e5", move: str = "", notice: str = "") -> Diagram:
    def squares(names: str) -> tuple[int, ...]:
        return tuple(map(reversi.parse_square, names.split()))

    position = reversi.Position(reversi.mask_of(squares(black)), reversi.mask_of(squares(white)))
    square = position.square(move) if move else None
    lines = () if square is None else position.lines(square)
    return Diagram(position, Player.BLACK, Marks(square=square, lines=lines, notice=squares(notice)))


def _checkers(
    white: dict[int, int],
    black: dict[int, int],
    dice: tuple[int, ...],
    play: str,
    notice: tuple[int, ...] = (),
) -> Diagram:
    """A few checkers, with the others left out."""
    position = backgammon.Position.of(white, black)
    marks = Marks(steps=parse_steps(play), notice=notice)
    return Diagram(position, Player.WHITE, marks, dice, aside=(position.mover[OFF], position.opponent[OFF]))


def _start(marks: Marks, dice: tuple[int, ...] = (), cube: Cube | None = None) -> Diagram:
    return Diagram(backgammon.Position.start(), Player.WHITE, marks, dice, cube)


REVERSI = {
    "goal": _rule(
        N_("The goal"),
        N_(
            "Take turns to put down a disc with your own colour up. Whoever has the most discs at the end"
            " wins."
        ),
        _discs(),
    ),
    "reverse goal": _rule(
        N_("The goal"),
        N_("Take turns to put down a disc with your own colour up. In this variant, the fewest discs win."),
        _discs(),
    ),
    "trap": _rule(
        N_("Trap and flip"),
        N_(
            "Place your disc so that a straight row of the other colour lies between two of yours. "
            "That row is flipped."
        ),
        _discs("b4", "c4 d4 e4", "f4"),
    ),
    "names": _rule(
        N_("The squares' names"),
        N_("A square is named by the letter and the number at the edges. The marked square is c4."),
        _discs(notice="c4"),
    ),
    "lines": _rule(
        N_("Many rows at once"),
        N_("One disc can trap several rows: across, up and down, and on the slant. You must flip them all."),
        _discs("b4 d2 g7", "c4 d3 e5 f6", "d4"),
    ),
    "pass": _rule(
        N_("Passing"),
        N_(
            "A player who cannot trap anything must pass, and the other plays again. If you can move, you"
            " must."
        ),
        _discs("c1 d1 d4", "a1 b1"),
    ),
    "corner": _rule(
        N_("Corners"),
        N_("A disc in a corner can never be flipped, since nothing can lie behind it."),
        _discs("c3", "b2 d3 d4", "a1"),
    ),
    "end": _rule(
        N_("The end"),
        N_("The game ends when nobody can move, even if the board is not full. Then the discs are counted."),
        _discs("a1 b1 c1 a2 b2", "g8 h8 h7"),
    ),
}
BACKGAMMON = {
    "goal": _rule(
        N_("The goal"),
        N_(
            "It is a race. Bring all 15 of your checkers home, then take them off the board. The first to"
            " finish wins."
        ),
        _start(Marks(notice=HOME, route=True)),
    ),
    "direction": _rule(
        N_("The way round"),
        N_(
            "White follows the arrow to the marked home board. Black goes the opposite way. Nobody moves "
            "backwards."
        ),
        _start(Marks(notice=HOME, route=True)),
    ),
    "nackgammon": _rule(
        N_("Nackgammon"),
        N_("Each side starts with two more checkers at the back, on point 23. The other rules are the same."),
        _start(Marks(notice=(23,))),
    ),
    "opening": _rule(
        N_("Who begins"),
        N_("Each player rolls one die. Whoever has the higher one begins, and plays both numbers."),
        _start(Marks(), (5, 3)),
    ),
    "tavla opening": _rule(
        N_("Who begins"),
        N_("Each player rolls one die. Whoever has the higher one begins, and rolls both dice again."),
        _start(Marks(), (5, 3)),
    ),
    "dice": _rule(
        N_("The dice"),
        N_(
            "Each triangle is a point. Move a checker as many points as a die shows. One checker may use"
            " both dice."
        ),
        _checkers({13: 2, 8: 2}, {6: 2}, (4, 2), "13/9 8/6"),
    ),
    "doubles": _rule(
        N_("Two alike"),
        N_("When both dice show the same number, you play it four times."),
        _checkers({13: 2, 8: 2}, {6: 2}, (3, 3), "13/10(2) 8/5(2)"),
    ),
    "blocked": _rule(
        N_("Blocked points"),
        N_("You may not land where the other player has two or more checkers. You may jump over them."),
        _checkers({11: 1}, {16: 2, 17: 3}, (4, 3), "11/7 7/4", (9, 8)),
    ),
    "hit": _rule(
        N_("Hitting"),
        N_(
            "A checker that stands alone is a blot. Land on it, and it goes to the bar in the middle, to "
            "start all over."
        ),
        _checkers({11: 2}, {18: 1, 6: 2}, (4, 1), "11/7 11/10", (7,)),
    ),
    "bar": _rule(
        N_("The bar"),
        N_(
            "A checker on the bar must come in before any other moves. A 1 lands on point 24, a 2 on "
            "point 23, and so on."
        ),
        _checkers({25: 1, 13: 2}, {5: 2, 6: 2}, (4, 3), "bar/22 13/9"),
    ),
    "both dice": _rule(
        N_("Use your dice"),
        N_(
            "Play as much of your roll as you can. If only one die will go, take the larger. If none "
            "will, your turn is over."
        ),
        _checkers({24: 1}, {11: 2}, (6, 4), "24/18", (14,)),
    ),
    "notation": _rule(
        N_("Reading a move"),
        N_(
            "A move is written like this: 13/8. The checker starts on the first point and lands on the "
            "second. A star means a hit."
        ),
        _checkers({13: 2, 8: 2}, {6: 2}, (), "13/8"),
    ),
    "bearing off": _rule(
        N_("Bearing off"),
        N_("When all your checkers are home, you may take them off. A 4 bears off a checker from point 4."),
        _checkers({6: 2, 4: 2, 2: 3}, {6: 2}, (4, 2), "4/off 2/off", HOME),
    ),
    "big die": _rule(
        N_("A die too big"),
        N_("A die that is bigger than you need bears off the checker that is farthest back."),
        _checkers({4: 1, 2: 1, 1: 2}, {6: 2}, (6, 5), "4/off 2/off"),
    ),
    "gammon": _rule(
        N_("Winning big"),
        N_(
            "A win counts double if the loser has borne off nothing: a gammon. With a checker still on "
            "the bar or in the winner's home, it counts three times."
        ),
        Diagram(backgammon.Position.of({}, {5: 5, 6: 5, 8: 5}), Player.WHITE),
    ),
    "tavla gammon": _rule(
        N_("Winning big"),
        N_("A win counts double if the loser has borne off nothing: a gammon. In tavla no win counts more."),
        Diagram(backgammon.Position.of({}, {5: 5, 6: 5, 8: 5}), Player.WHITE),
    ),
    "cube": _rule(
        N_("The doubling cube"),
        N_(
            "Before you roll, you may offer to double the stake. The other player drops and loses, or "
            "takes the cube and alone may double next."
        ),
        _start(Marks(), cube=Cube(2, Player.BLACK)),
    ),
    "crawford": _rule(
        N_("The Crawford game"),
        N_(
            "When a player first needs just one more point to win the match, nobody may double in the "
            "next game."
        ),
        _start(Marks()),
    ),
}
RULES = {"reversi": REVERSI, "backgammon": BACKGAMMON}


def rules_of(game: str, options: Options) -> list[Rule]:
    """Those that a game is played by, in the order to read them."""
    variant = options.variant
    cube, tavla = options.cube and variant.has_cube, variant is Variant.TAVLA
    holds = {
        "goal": not (game == "reversi" and options.reverse),
        "reverse goal": options.reverse,
        "names": not options.guided,
        "notation": not options.guided,
        "nackgammon": variant is Variant.NACKGAMMON,
        "opening": not tavla,
        "tavla opening": tavla,
        "gammon": not tavla,
        "tavla gammon": tavla,
        "cube": cube,
        "crawford": cube and options.crawford and options.length > 1,
    }
    return [_set_up(rule, variant) for name, rule in RULES[game].items() if holds.get(name, True)]


def _set_up(rule: Rule, variant: Variant) -> Rule:
    """A picture of the start shows the variant's."""
    at_start = rule.example.position == backgammon.Position.start()
    return replace(rule, example=replace(rule.example, position=variant.start)) if at_start else rule
