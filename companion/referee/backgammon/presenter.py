"""What the camera adds to a view of backgammon: the board as it lies, its repair, and what to do next."""

from dataclasses import replace

from companion.game import events as e
from companion.game.narration import WINS
from companion.game.options import Mode
from companion.game.state import Phase
from companion.language import N_
from companion.referee.backgammon import picture, slips
from companion.referee.backgammon.board import for_white
from companion.referee.backgammon.controls import SET_OUT, MatchWatch, board_now, dice_unseen, is_complete
from companion.referee.backgammon.joining import is_unknown_set_up
from companion.referee.backgammon.slips import BadPlay, Disturbance
from companion.referee.doubts import LOST_PROMPT
from companion.referee.layout import BAR_PLACE
from companion.referee.view import BackgammonView
from companion.referee.watch import BLIND
from companion.rules.backgammon import BAR, OFF, Dice, Position, Step, progress
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text, phrase

WHITE = Player.WHITE
MOSTLY_SET_OUT = 6  # checkers off the board; with more, the last game is still being cleared away


def present(view: BackgammonView, watch: MatchWatch) -> BackgammonView:
    state, best = watch.game.state, watch.best
    position = state.position_of(WHITE)
    board = board_now(watch, WHITE) or position
    setting_up = state.phase is Phase.SETUP or (state.phase is Phase.OPENING and not best.table.turn)
    if state.result and board:
        setting_up = board.mover[OFF] + board.opponent[OFF] <= MOSTLY_SET_OUT and board != position
        board = board if setting_up else position
    if board is None or (position is None and state.playing):
        return view
    view = picture.with_board(view, board, WHITE, best.table.layout)
    if state.phase is Phase.SETUP and watch.sight not in BLIND:
        view = replace(view, phase=Phase.SETUP)
    if best.choices:
        return _asking(view, watch)
    if setting_up and board != state.start:
        unknown = N_("I do not know this set-up. Play on from it, or set out as shown.")
        prompt = Text(unknown if is_unknown_set_up(board) else SET_OUT)
        return replace(picture.with_repair(view, board, state.start), prompt=prompt)
    if position and best.undone:
        return picture.with_repair(view, board, position)
    fault = best.wrong.fault if best.wrong else None
    if position and isinstance(fault, Disturbance):
        if watch.warning:
            return picture.with_repair(view, board, position)
        if best.lost:
            return replace(view, prompt=LOST_PROMPT)
        if best.blameless and state.phase is not Phase.DOUBLED:
            return replace(view, prompt=phrase("Set up the next game, put the board back, or accept it."))
    if isinstance(fault, BadPlay) and watch.warning:
        finding = slips.named(fault)
        boards = (for_white(each, fault.mover) for each in (finding.board, finding.target))
        view = picture.with_repair(view, *boards)
    if state.phase not in (Phase.OPENING, Phase.ROLL, Phase.MOVE):
        return view
    if dice_unseen(watch):
        prompt = phrase("I cannot see the dice. Throw them in view, or use the screen's dice.")
        return replace(view, dice_unseen=True, prompt=prompt)
    return _with_turn(view, watch)


def _asking(view: BackgammonView, watch: MatchWatch) -> BackgammonView:
    offered = watch.best.choices[0]
    entry = next(event for event in reversed(offered.events) if isinstance(event, e.PlayMade | e.GameOver))
    if isinstance(entry, e.GameOver) and entry.ending is Ending.RESIGNED and entry.winner:
        question = N_("Who won, and how much? {name}, {win}?")
        return replace(view, prompt=watch.game.say(question, entry.winner, win=Text(WINS[entry.times or 1])))
    dice = offered.state.last.dice if offered.state.last else ()
    prompt = phrase("Was the roll {roll}?", roll="-".join(map(str, dice)))
    return replace(view, dice=dice, dice_left=(), prompt=prompt)


def _with_turn(view: BackgammonView, watch: MatchWatch) -> BackgammonView:
    game, turn = watch.game, watch.best.table.turn
    state = game.state
    if game.options.mode is Mode.RECORD and game.record.warned and state.mover and state.dice:
        waiting = state.mover.opponent  # it must look as if nothing were wrong
        prompt = game.say(N_("{name} is to roll."), waiting)
        return replace(view, phase=Phase.ROLL, turn=waiting, prompt=prompt, dice=(), dice_left=())
    if turn and len(turn.throw.dice) > 1 and not turn.throw.gone and not state.dice:
        return _with_throw(view, turn.throw.shown)
    if not (state.mover and state.position and state.dice):
        return view
    latest = watch.seen.places.latest if watch.seen else ()
    touched = {view.layout.point(state.mover, place) for place in latest if place < BAR_PLACE}
    board = board_now(watch, state.mover) or state.position
    board, lifted = _in_hand(state.position, state.dice, board, touched)
    view = picture.with_progress(view, board, lifted)
    if turn and turn.wanted:
        move = next(
            (str(play) for play in state.position.legal_plays(state.dice) if play.result == turn.wanted), ""
        )
        view = replace(view, expected=move)
        return view if watch.warning else picture.with_play_to_make(view, board, turn.wanted, move)
    if is_complete(watch) and board != state.position:
        done = N_("{name}, press your button.") if state.electronic else N_("{name}, pick up your dice.")
        return replace(view, prompt=game.say(done, state.mover))
    return view


def _with_throw(view: BackgammonView, faces: tuple[int | None, int | None]) -> BackgammonView:
    """Dice that are on the field but are nobody's roll yet."""
    prompt = view.prompt
    if None in faces:
        prompt = phrase("I cannot read a die. Play on, or correct it.")
    elif view.mover is None:
        prompt = phrase("A tie: roll again." if faces[0] == faces[1] else N_("The higher die plays both."))
    return replace(view, dice=faces, prompt=prompt)


def _in_hand(
    position: Position, dice: Dice, board: Position, touched: set[int]
) -> tuple[Position, int | None]:
    """The board with any lifted checker back on it, and the point that it came from.

    A checker that is lifted again leaves the same board as at first, so a point just `touched` is preferred.
    """
    shared = any(board.mover[point] and board.against(point) for point in range(1, BAR))
    if board.mover[OFF] > position.mover[OFF] and not (shared or progress(position, dice, board)):
        for point in sorted(range(BAR, OFF, -1), key=lambda point: point not in touched):
            if board.mover[point] < position.mover[point] + 1 and board.against(point) == 0:
                back = board.moved([Step(OFF, point)])
                stage = progress(position, dice, back)
                if stage and not stage.complete:
                    return back, point
    return board, None
