"""Pictures of a backgammon board, from the referee's view and from a diagram."""

from companion.analysis.diagram import Diagram, Marks
from companion.game.options import Board
from companion.game.state import Phase
from companion.presenter.pictures import BackgammonPicture, Mark
from companion.referee.layout import BAR_PLACE, OFF_PLACE, Layout
from companion.referee.view import Arrow, BackgammonView
from companion.rules.backgammon import Cube, Position, Step
from companion.rules.player import Player


def _marks(marks: Marks, layout: Layout, player: Player) -> tuple[dict[int, Mark], tuple[Arrow, ...]]:
    layers = {
        Mark.LEGAL: marks.legal,
        Mark.NOTICE: (*marks.notice, *(() if marks.lifted is None else (marks.lifted,))),
        Mark.PLACE: marks.landings,
        Mark.WRONG: marks.wrong,
    }
    marked = {layout.place(player, point): mark for mark, points in layers.items() for point in points}
    return marked, _arrows(marks.steps, layout, player)


def _arrows(steps: tuple[Step, ...], layout: Layout, player: Player) -> tuple[Arrow, ...]:
    return tuple(
        Arrow(player, layout.place(player, step.start), layout.place(player, step.end)) for step in steps
    )


def fixed_numbers(view: BackgammonView) -> Player | None:
    """A first game keeps the learner's numbers throughout, and White's where there are two learners."""
    companion = view.options.companion
    return (companion.opponent if companion else Player.WHITE) if view.options.guided else None


def numbered_for(view: BackgammonView, teaching: Marks) -> Player:
    """From whose side the points are numbered. It must agree with the words beside the board."""
    if view.warning and len(view.repair) == 1:
        return view.repair[0].player  # the fix numbers the points as that checker's side does
    if teaching.player:
        return teaching.player
    if view.last and view.phase is not Phase.MOVE and not view.repair:
        return view.last.player  # until the next roll, the last play is what is shown
    return view.mover or Player.WHITE


def view_picture(view: BackgammonView, teaching: Marks, cube: Cube | None) -> BackgammonPicture:
    player = numbered_for(view, teaching)
    marks, arrows = _marks(Marks() if view.warning else teaching, view.layout, player)
    if view.options.board is Board.SCREEN and view.lifted is not None:
        marks = {view.lifted: Mark.NOTICE} | dict.fromkeys(view.landings, Mark.PLACE)
    arrows = view.repair or (() if view.expected else arrows)
    # The camera counts a checker in the hand as borne off.
    in_hand = view.mover if view.options.board is Board.CAMERA and view.lifted is not None else None
    return BackgammonPicture(
        view.points,
        view.bar,
        (view.off[0] - (in_hand is Player.WHITE), view.off[1] - (in_hand is Player.BLACK)),
        view.layout,
        player,
        cube.value if cube else None,
        cube.owner if cube else None,
        arrows,
        trails=view.last_arrows if (view.phase is not Phase.MOVE or teaching.made) and not arrows else (),
        marks=marks,
        route=teaching.route,
        numbered=fixed_numbers(view),
    )


def diagram_picture(diagram: Diagram, layout: Layout) -> BackgammonPicture:
    position, player, cube = diagram.position, diagram.player, diagram.cube
    assert isinstance(position, Position)
    sides = {player: position.mover, player.opponent: position.opponent}
    white, black = (
        {layout.place(side, point): count for point, count in enumerate(sides[side])}
        for side in (Player.WHITE, Player.BLACK)
    )
    player = diagram.marks.player or player
    marks, arrows = _marks(diagram.marks, layout, player)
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
