"""All that is shown of a position that is being studied, and what each control does."""

from dataclasses import dataclass, replace

from companion.game.options import Board
from companion.language import _
from companion.presenter.choices import Choice, Question
from companion.presenter.colours import Colours
from companion.presenter.games import colours_of
from companion.presenter.scene import Card
from companion.presenter.study import backgammon, reversi
from companion.presenter.study.position import PositionScene, Studied, StudyPresenter
from companion.rules.player import SEATS, Player
from companion.teaching.study.ply import SWAP
from companion.teaching.study.study import Bookmark, PlayOn

PRESENTERS: dict[str, StudyPresenter] = {"reversi": reversi, "backgammon": backgammon}
LEAP = 10
TRAIL = 4  # of the moves that were tried, the latest are named


@dataclass(frozen=True, kw_only=True)
class StudyScene(PositionScene):
    game: str
    mark: Bookmark
    last: int  # the highest `mark.at` of a game, or 0 for a position alone
    colours: Colours
    cards: tuple[Card, ...]
    where: str  # in the game, and what has been tried from there
    played: str  # what was done here in the game
    status: str  # that the scores are awaited, or who gave them
    thinking: bool
    back: Choice | None
    play_on: Choice | None
    menu: tuple[Choice, ...]


def study_scene(studied: Studied, thinking: bool, camera: bool) -> StudyScene:
    study, mark, advice = studied.study, studied.mark, studied.advice
    shown, turn = PRESENTERS[study.game].position_scene(studied), study.rules.turn(studied.position)
    back, on = study.back(mark), None if mark.tried else study.skipped(mark, 1)
    judge = _("Judged by: {engine}").format(engine=_(advice.engine)) if advice else ""
    return StudyScene(
        **vars(replace(shown, onward=Choice(_("Next"), on)) if on else shown),
        game=study.game,
        mark=mark,
        last=len(study.plies) - 1 if study.options else 0,
        colours=colours_of(study.game),
        cards=tuple(
            Card(side, studied.name(side), score, note=note, lit=side is turn)
            for side, score, note in zip(SEATS, shown.scores, shown.notes, strict=True)
        ),
        where=_where(studied),
        played=_played(studied, shown),
        status=_("Thinking…") if thinking else judge,
        thinking=thinking,
        back=Choice(_("Previous"), back) if back else None,
        play_on=Choice(_("Play on from here"), _play_on(turn, camera), "person") if turn else None,
        menu=_menu(studied) + shown.changes,
    )


def _label(studied: Studied, move: str) -> str:
    return _("other side") if move == SWAP else PRESENTERS[studied.study.game].label(move)


def _where(studied: Studied) -> str:
    study, tried = studied.study, studied.mark.tried
    ply, parts = study.plies[studied.mark.at], []
    if study.options:
        words = _("Game {game}, move {number}") if study.plies[-1].game > 1 else _("Move {number}")
        parts.append(words.format(game=ply.game, number=ply.number))
    if tried:
        moves = ["…"] * (len(tried) > TRAIL) + [_label(studied, move) for move in tried[-TRAIL:]]
        parts.append(_("Tried: {moves}").format(moves=", ".join(moves)))
    return " · ".join(parts)


def _played(studied: Studied, shown: PositionScene) -> str:
    if studied.played is None:
        return ""
    row = next((each for each in shown.moves if each.played), None)
    move = row.label if row else _label(studied, studied.played)
    return _("Played: {move}").format(move=f"{move} ({row.loss})" if row and row.loss else move)


def _play_on(turn: Player, camera: bool) -> Question:
    sides = {Player.WHITE: _("You play White"), Player.BLACK: _("You play Black")}
    answers = [
        Choice(sides[side], PlayOn(side, board), icon, note)
        for side in (turn, turn.opponent)
        for board, icon, note in (
            (Board.SCREEN, "play", _("On the screen")),
            (Board.CAMERA, "camera", _("On your own board")),
        )
        if camera or board is Board.SCREEN
    ]
    return Question(_("Play on from here"), tuple(answers), _("The companion plays the other side."))


def _menu(studied: Studied) -> tuple[Choice, ...]:
    study, mark, now = studied.study, studied.mark, studied.position
    offers = [
        (
            _("Back to the game") if study.options else _("To the start"),
            mark.tried and Bookmark(mark.at),
            "undo",
        ),
        (_("Back {count}").format(count=LEAP), study.skipped(mark, -LEAP), "undo"),
        (_("Skip {count}").format(count=LEAP), study.skipped(mark, LEAP), "play"),
        (_("The other side is to move"), study.can_swap(now) and studied.moved(SWAP), "flip"),
    ]
    return tuple(
        Choice(label, action, icon) for label, action, icon in offers if isinstance(action, Bookmark)
    )
