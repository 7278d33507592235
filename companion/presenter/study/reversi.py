"""How a Reversi position is shown for study."""

from dataclasses import replace

from companion.analysis.diagram import Diagram
from companion.language import _, number_text
from companion.presenter.choices import Choice
from companion.presenter.pictures import Mark
from companion.presenter.reversi import diagram_picture
from companion.presenter.study.position import PositionScene, ScoredMove, Studied
from companion.rules.player import Player
from companion.rules.reversi import Position, squares_in


def position_scene(studied: Studied) -> PositionScene:
    position: Position = studied.position
    moves, advice = _moves(studied), studied.advice
    marks = {divmod(square, position.size): Mark.LAST for square in _last(studied)}
    return PositionScene(
        board=replace(diagram_picture(Diagram(position, position.turn)), marks=marks),
        scores=(str(position.count(Player.WHITE)), str(position.count(Player.BLACK))),
        match=_("The fewest discs win.") if position.variant.reverse else "",
        prompt=_("{name} is to play.").format(name=studied.name(position.turn))
        if moves
        else _result(studied),
        moves=moves,
        onward=Choice(_("Best move"), studied.moved(advice.best.move)) if advice else None,
        ids={_("Position"): studied.study.rules.id(position)},
    )


def label(move: str) -> str:
    return move


def _moves(studied: Studied) -> tuple[ScoredMove, ...]:
    position, advice = studied.position, studied.advice
    moves = {
        name: ScoredMove(name, studied.moved(name), played=name == studied.played, place=square)
        for square in position.legal_moves
        for name in [position.name(square)]
    }
    if not advice:
        return tuple(moves.values())
    note = _("The final margin with perfect play") if advice.exact else _("The final margin, estimated")
    return tuple(
        replace(
            moves[each.move],
            score=number_text(each.score, "+.0f"),
            loss=number_text(-loss, "+.0f") if loss else "",
            note=note,
            best=not loss,
        )
        for each in advice.choices
        for loss in [advice.loss(each.move)]
    )


def _last(studied: Studied) -> tuple[int, ...]:
    """The square of the move that led here."""
    if not (back := studied.study.back(studied.mark)):
        return ()
    now, before = studied.position, studied.study.position(back)
    new = squares_in((now.black | now.white) & ~(before.black | before.white))
    return new if len(new) == 1 else ()


def _result(studied: Studied) -> str:
    outcome = studied.position.outcome
    if not outcome:  # a move that stood was made by the player who had none
        return _("{name} cannot move.").format(name=studied.name(studied.position.turn))
    return (
        _("{name} wins!").format(name=studied.name(outcome.winner)) if outcome.winner else _("It is a draw.")
    )
