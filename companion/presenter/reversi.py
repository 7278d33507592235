"""How Reversi is shown."""

from collections.abc import Mapping
from dataclasses import replace

from companion.analysis.diagram import Diagram, Marks
from companion.game.events import Move
from companion.game.lines import Entry, Kind, Line
from companion.game.options import Board, Options
from companion.game.reversi.state import ReversiState
from companion.language import N_, _
from companion.presenter.choices import Choice, Question, Spot
from companion.presenter.colours import FELT
from companion.presenter.pictures import DISCS, Cell, Mark, ReversiPicture
from companion.presenter.table import TableScene
from companion.referee.commands import CorrectSquare, MakeMove
from companion.referee.view import ReversiView
from companion.rules.player import Player
from companion.rules.reversi import Position, square_name

COLOURS = FELT
SETTINGS: dict[Board, tuple[str, ...]] = {
    Board.CAMERA: ("patience", "clock"),
    Board.UNSEEN: (),
    Board.SCREEN: ("clock",),
}
CORRECTING = N_("Choose the square that the camera has wrong.")
CAN_DRAW = True


def table(view: ReversiView, marks: Marks, choosing: bool) -> TableScene:
    if view.options.board is Board.UNSEEN:
        return TableScene(board=None)
    position, legal = view.position, view.position.names(view.position.legal_moves)
    return TableScene(
        board=_view_picture(view, replace(marks, legal=position.legal_moves) if choosing else marks),
        scores=(str(position.count(Player.WHITE)), str(position.count(Player.BLACK))),
        last_move=f"{view.options.name(view.last.player)}: {view.last.move}" if view.last else "",
        spots=tuple(
            Spot(place, name, MakeMove(name), name in legal) for place, name in _names(view) if choosing
        ),
    )


def correctable(view: ReversiView) -> tuple[Spot, ...]:
    return tuple(Spot(place, name, CorrectSquare(name, None)) for place, name in _names(view))


def question_about(spot: Spot) -> Question:
    discs = {_("A white disc"): Player.WHITE, _("A black disc"): Player.BLACK, _("Nothing"): None}
    answers = tuple(Choice(label, CorrectSquare(spot.label, disc)) for label, disc in discs.items())
    return Question(_("What is on {square}?").format(square=spot.label), answers)


def wins(options: Options) -> Mapping[int, tuple[str, str]]:
    return {1: ("", "")}


def worth(view: ReversiView, winner: Player, times: int) -> str:
    return ""


def rules_text(options: Options) -> str:
    return ""


def diagram_picture(diagram: Diagram) -> ReversiPicture:
    position = diagram.position
    assert isinstance(position, Position)
    size = range(position.size)
    squares = tuple(tuple(position.name(row * len(size) + column) for column in size) for row in size)
    marks, wanted, lines = _marks(diagram.marks, position, diagram.player, _cells(squares))
    return ReversiPicture(position.rows, *_labels(squares), marks, wanted, lines)


def diagram_places(picture: ReversiPicture) -> Mapping[int, tuple[int, str]]:
    size = len(picture.rows)
    return {square: (square, square_name(square, size)) for square in range(size * size)}


def kinds(options: Options) -> tuple[Kind, ...]:
    return Kind.MOVE, Kind.RESULT


def game_heading(number: int) -> str:
    return _("The start")


def line_picture(line: Line[ReversiState]) -> ReversiPicture:
    position, move = line.after.position, line.find(Move)
    marks = Marks(notice=(position.square(move.move),) if move else ())
    return diagram_picture(Diagram(position, line.entry.player or Player.WHITE, marks))


def line_scores(state: ReversiState) -> tuple[int, int]:
    return state.position.count(Player.WHITE), state.position.count(Player.BLACK)


def line_ids(entry: Entry, before: ReversiState) -> Mapping[str, str]:
    return {}


def _names(view: ReversiView) -> list[tuple[int, str]]:
    return list(enumerate(name for row in view.squares for name in row))


def _cells(squares: tuple[tuple[str, ...], ...]) -> dict[str, Cell]:
    return {name: (row, column) for row, names in enumerate(squares) for column, name in enumerate(names)}


def _labels(squares: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Letters run along whichever edge the board's turn puts them on."""
    top, left = squares[0], [row[0] for row in squares]
    letter, number = slice(0, 1), slice(1, None)
    across, down = (number, letter) if top[0][0] == top[1][0] else (letter, number)
    return tuple(name[across] for name in top), tuple(name[down] for name in left)


def _marks(
    marks: Marks, position: Position, player: Player, where: dict[str, Cell]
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


def _view_picture(view: ReversiView, teaching: Marks) -> ReversiPicture:
    where, mover = _cells(view.squares), view.turn or view.position.turn
    marks, wanted, lines = _marks(teaching, view.position, mover, where)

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
