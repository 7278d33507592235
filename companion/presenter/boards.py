"""Turns the referee's views and the tutor's diagrams into pictures of a board."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.presenter.colours import BAIZE, FELT, Colours, legible
from companion.presenter.marks import Mark
from companion.referee.layout import BAR_PLACE, OFF_PLACE, Layout
from companion.referee.view import Arrow, BackgammonView, Phase, ReversiView, View
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.tutor.views import Diagram, Marks
from vision.evidence import Palette

Cell = tuple[int, int]  # row and column, as drawn
DISCS = {"B": Player.BLACK, "W": Player.WHITE}
NO_MARKS = Marks()


@dataclass(frozen=True)
class ReversiPicture:
    rows: tuple[str, ...]
    across: tuple[str, ...] = ()  # the columns' labels
    down: tuple[str, ...] = ()
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    wanted: Mapping[Cell, Player] = field(default_factory=dict)  # the colour of each `Mark.PLACE`
    lines: tuple[tuple[Cell, Cell], ...] = ()
    urgent: bool = False


@dataclass(frozen=True)
class BackgammonPicture:
    points: tuple[int, ...]  # white positive
    bar: tuple[int, int] = (0, 0)  # white's, then black's
    off: tuple[int, int] = (0, 0)
    layout: Layout = Layout()
    player: Player = Player.WHITE  # whose numbers the points bear, and whose checkers the marks are for
    cube: int | None = None
    cube_owner: Player | None = None
    arrows: tuple[Arrow, ...] = ()  # moves to make
    trails: tuple[Arrow, ...] = ()  # moves just made
    marks: Mapping[int, Mark] = field(default_factory=dict)
    changes: Mapping[int, tuple[int, int]] = field(default_factory=dict)  # checkers to remove, and to add
    route: bool = False  # show the player's way round the board

    def count(self, player: Player, place: int) -> int:
        white = player is Player.WHITE
        if place >= BAR_PLACE:
            return (self.bar if place == BAR_PLACE else self.off)[not white]
        return max(0, self.points[place] if white else -self.points[place])


Picture = ReversiPicture | BackgammonPicture


def picture_of_view(view: View, marks: Marks = NO_MARKS) -> Picture:
    if isinstance(view, ReversiView):
        return _reversi_view(view, marks)
    assert isinstance(view, BackgammonView)
    return _backgammon_view(view, marks)


def picture_of_diagram(diagram: Diagram, layout: Layout | None = None) -> Picture:
    """With no `layout`, a backgammon board is seen from the side of the diagram's player."""
    position = diagram.position
    if isinstance(position, reversi.Position):
        size = range(position.size)
        squares = tuple(tuple(position.name(row * len(size) + column) for column in size) for row in size)
        marks, wanted, lines = _reversi_marks(diagram.marks, position, diagram.player, cells(squares))
        return ReversiPicture(tuple(position.rows), *_labels(squares), marks, wanted, lines)
    return _backgammon_diagram(
        diagram, position, layout or Layout(white_bottom=diagram.player is Player.WHITE)
    )


def colours_of(picture: Picture, palette: Palette | None = None) -> Colours:
    return legible(palette, FELT if isinstance(picture, ReversiPicture) else BAIZE)


def game_of(diagram: Diagram) -> str:
    return ReversiView.game if isinstance(diagram.position, reversi.Position) else BackgammonView.game


def cells(squares: tuple[tuple[str, ...], ...]) -> dict[str, Cell]:
    return {name: (row, column) for row, names in enumerate(squares) for column, name in enumerate(names)}


def _labels(squares: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Letters run along whichever edge the board's turn puts them on."""
    top, left = squares[0], [row[0] for row in squares]
    letter, number = slice(0, 1), slice(1, None)
    across, down = (number, letter) if top[0][0] == top[1][0] else (letter, number)
    return tuple(name[across] for name in top), tuple(name[down] for name in left)


def _reversi_marks(
    marks: Marks, position: reversi.Position, player: Player, where: dict[str, Cell]
) -> tuple[dict[Cell, Mark], dict[Cell, Player], tuple[tuple[Cell, Cell], ...]]:
    def cell(square: int) -> Cell:
        return where[position.name(square)]

    flips = [disc for line in marks.lines for disc in line.discs]
    layers = {
        Mark.LEGAL: marks.legal,
        Mark.NOTICE: marks.notice,
        Mark.FLIP: (*(disc for disc in flips if position.at(disc) is not player), *marks.flip),
        Mark.PLACE: marks.add,
        Mark.REMOVE: marks.remove,
        Mark.WRONG: marks.wrong,
    }
    marked = {cell(square): mark for mark, squares in layers.items() for square in squares}
    if marks.square is None:
        return marked, {cell(square): position.at(square) or player for square in marks.add}, ()
    move = cell(marks.square)
    if position.at(marks.square) is None:
        marked[move] = Mark.PLACE
    return marked, {move: player}, tuple((move, cell(line.anchor)) for line in marks.lines)


def _reversi_view(view: ReversiView, teaching: Marks) -> ReversiPicture:
    where, mover = cells(view.squares), view.turn or view.position.turn
    marks, wanted, lines = _reversi_marks(teaching, view.position, mover, where)

    def disc(cell: Cell) -> Player | None:
        return DISCS.get(view.rows[cell[0]][cell[1]])

    # The tutor marks the position before the move, and the players may be part of the way through it.
    done = {Mark.FLIP: (mover, None), Mark.PLACE: tuple(Player), Mark.LEGAL: tuple(Player)}
    marks = {cell: mark for cell, mark in marks.items() if disc(cell) not in done.get(mark, ())}
    if view.warning:
        marks, lines = {}, ()
    latest = view.placed or (view.last.move if view.last else None)
    if latest in where and disc(where[latest]):
        marks.setdefault(where[latest], Mark.LAST)
    if view.expected in where and not view.placed and not disc(where[view.expected]):
        marks[where[view.expected]], wanted[where[view.expected]] = Mark.PLACE, mover
    marks |= {where[name]: Mark.FLIP for name in view.to_flip}
    for name, player in view.repair.items():
        cell = where[name]
        if player is None:
            marks[cell] = Mark.REMOVE
        else:
            marks[cell] = Mark.FLIP if disc(cell) is player.opponent else Mark.PLACE
            wanted[cell] = player
    return ReversiPicture(view.rows, *_labels(view.squares), marks, wanted, lines, urgent=bool(view.warning))


def _backgammon_marks(
    marks: Marks, layout: Layout, player: Player
) -> tuple[dict[int, Mark], tuple[Arrow, ...]]:
    layers = {
        Mark.LEGAL: marks.legal,
        Mark.NOTICE: (*marks.notice, *(() if marks.lifted is None else (marks.lifted,))),
        Mark.PLACE: marks.landings,
        Mark.WRONG: marks.wrong,
    }
    marked = {layout.place(player, point): mark for mark, points in layers.items() for point in points}
    return marked, _arrows(marks.steps, layout, player)


def _arrows(steps: tuple[backgammon.Step, ...], layout: Layout, player: Player) -> tuple[Arrow, ...]:
    return tuple(
        Arrow(player, layout.place(player, step.start), layout.place(player, step.end)) for step in steps
    )


def numbered_for(view: BackgammonView, teaching: Marks = NO_MARKS) -> Player:
    """Whose numbers the points bear: always those that the words beside the board use."""
    if view.warning and len(view.repair) == 1:
        return view.repair[0].player  # the fix numbers the points as that checker's side does
    if teaching.player:
        return teaching.player
    if view.last and view.phase is not Phase.MOVE and not view.repair:
        return view.last.player  # until the next roll, the last play is what is shown
    return view.mover or Player.WHITE


def _backgammon_view(view: BackgammonView, teaching: Marks) -> BackgammonPicture:
    player, cube = numbered_for(view, teaching), view.match.cube
    marks, arrows = _backgammon_marks(NO_MARKS if view.warning else teaching, view.layout, player)
    if view.options.board == "screen" and view.lifted is not None:
        marks = {view.lifted: Mark.NOTICE} | dict.fromkeys(view.landings, Mark.PLACE)
    arrows = view.repair or (() if view.expected else arrows)
    return BackgammonPicture(
        view.points or (0,) * 24,
        view.bar,
        view.off,
        view.layout,
        player,
        cube.value if view.match.rules.cube else None,
        cube.owner,
        arrows,
        trails=view.last_arrows if (view.phase is not Phase.MOVE or teaching.made) and not arrows else (),
        marks=marks,
        route=teaching.route,
    )


def _backgammon_diagram(diagram: Diagram, position: backgammon.Position, layout: Layout) -> BackgammonPicture:
    player, cube = diagram.player, diagram.cube
    sides = {player: position.mover, player.opponent: position.opponent}
    white, black = (
        {layout.place(side, point): count for point, count in enumerate(sides[side])}
        for side in (Player.WHITE, Player.BLACK)
    )
    player = diagram.marks.player or player
    marks, arrows = _backgammon_marks(diagram.marks, layout, player)
    add, remove = diagram.marks.add, diagram.marks.remove
    aside = dict(zip(sides, diagram.aside, strict=True))
    return BackgammonPicture(
        tuple(white[place] - black[place] for place in range(BAR_PLACE)),
        (white[BAR_PLACE], black[BAR_PLACE]),
        (white[OFF_PLACE] - aside[Player.WHITE], black[OFF_PLACE] - aside[Player.BLACK]),
        layout,
        player,
        cube.value if cube else None,
        cube.owner if cube else None,
        arrows,
        _arrows(diagram.marks.made, layout, player),
        marks,
        {layout.place(player, point): (remove.count(point), add.count(point)) for point in {*add, *remove}},
        diagram.marks.route,
    )
