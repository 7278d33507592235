"""What each button and each item of the game's menu does now."""

from dataclasses import replace

from companion.game.options import Board
from companion.game.state import Phase
from companion.language import _
from companion.presenter.choices import Choice, Destination, Question, Tutoring
from companion.presenter.games import PRESENTERS
from companion.presenter.guard import REACTION, WEIGHTY
from companion.referee import commands as c
from companion.referee.view import GameView
from companion.rules.player import SEATS, Player
from companion.teaching.views import Teaching, Topic


def buttons(view: GameView, teaching: Teaching) -> dict[c.Button, Choice]:
    """A button with no label is still passed on, so that the referee can say why it does nothing."""
    choices = {
        button: Choice(str(view.buttons.get(button, "")), c.Press(button), pause=_pause(view, button))
        for button in (c.Button.WHITE, c.Button.BLACK, c.Button.CUBE)
    }
    ticking = view.clocks and view.clocks.running and not view.clocks.paused
    choices[c.Button.HELP] = Choice(_("Pause") if ticking else _("Menu"), Destination.MENU)
    if teaching.asked:  # the other player waits for the answer
        choices = dict.fromkeys(choices, Choice("", Destination.GAME))
        choices[c.Button(teaching.asked)] = Choice(_("Take back"), Tutoring.TAKE_BACK, pause=WEIGHTY)
        choices[c.Button.HELP] = Choice(_("Play on"), Tutoring.PLAY_ON)
    elif teaching.can_hint:
        labels: dict[Topic | None, str] = {Topic.IDEA: _("Show move"), Topic.HINT: _("Hide hint")}
        choices[c.Button.HELP] = Choice(labels.get(teaching.topic, _("Hint")), Tutoring.HINT)
    elif view.options.board is Board.UNSEEN and view.result:
        choices[c.Button.HELP] = Choice(_("Undo"), c.Undo(), pause=WEIGHTY)
    elif view.options.board is Board.UNSEEN and c.EnterResult in view.allowed:
        choices[c.Button.HELP] = Choice(_("End or pause") if ticking else _("Result"), Destination.RESULT)
    elif _reviewable(view):
        choices[c.Button.HELP] = _review(view)
    return choices


def game_menu(view: GameView, counts_dice: bool) -> tuple[Choice, ...]:
    """Each correction is one step from here."""
    board = Choice(_("Correct the board"), Destination.CORRECT_BOARD, "pencil")
    resigning = Question(_("Who resigns?"), _resignations(view))
    offers: dict[type[c.Command], Choice] = {
        c.PauseClock: Choice(_("Start the clock"), c.PauseClock(), "play"),
        c.EnterResult: Choice(_("Enter the result"), Destination.RESULT, "star"),
        c.Undo: Choice(_("Undo"), c.Undo(), "undo"),
        c.Accept: Choice(_("Accept the board"), c.Accept(), "tick"),
        c.CorrectSquare: board,
        c.CorrectPoint: board,
        c.CorrectDie: Choice(_("Correct the dice"), Destination.CORRECT_DICE, "die"),
        c.SwapTurn: Choice(_("Change whose turn it is"), c.SwapTurn(), "flip"),
        c.AddTime: Choice(_("Adjust the clocks"), Destination.CLOCKS, "clock"),
        c.SetScore: Choice(_("Score and cube"), Destination.SCORE, "pencil"),
        c.Resign: Choice(_("Resign"), resigning, "flag"),
        c.NewGame: Choice(_("Start again"), _start_again(), "plus"),
    }
    if view.clocks and not view.clocks.paused:
        offers[c.PauseClock] = Choice(_("Pause the clock"), c.PauseClock(), "pause")
    if view.options.board is not Board.UNSEEN:  # a seen game is seldom ended by hand, so it goes last
        offers[c.EnterResult] = offers.pop(c.EnterResult)
    pages = {
        Choice(_("Are the dice fair?"), Destination.FAIRNESS, "chart"): counts_dice
        and not view.options.guided,
        _review(view): _reviewable(view),
        Choice(_("Camera"), Destination.CAMERA, "camera"): view.options.board is Board.CAMERA,
        Choice(_("That was wrong"), Destination.REPORT, "warning"): view.options.board is not Board.SCREEN,
    }
    allowed = (choice for command, choice in offers.items() if command in view.allowed)
    return *allowed, *(choice for choice, offered in pages.items() if offered)


def is_unfinished(view: GameView) -> bool:
    """Leaving such a game needs asking first. Money play may stop after any game."""
    over = view.result and (view.result.final or not view.options.length)
    return c.Undo in view.allowed and not over  # with nothing to undo, nothing is played yet


def _pause(view: GameView, button: c.Button) -> float:
    """Longer where a press would put away a result, or where Cube would decline its own offer."""
    declines = button is c.Button.CUBE and view.phase in (Phase.DOUBLED, Phase.RESIGNING)
    return WEIGHTY if button in view.buttons and (declines or view.result) else REACTION


def _review(view: GameView) -> Choice:
    if view.options.guided:
        return Choice(_("Look back"), Destination.LOOK_BACK, "bulb")
    return Choice(_("Review"), Destination.REVIEW, "bulb")


def _reviewable(view: GameView) -> bool:
    return bool(view.result and view.moves and view.options.board is not Board.UNSEEN)


def who_won(view: GameView) -> Question | None:
    """Each answer has a button of its own, so that a result takes three presses."""
    if c.EnterResult not in view.allowed:
        return None
    game = PRESENTERS[view.game]
    other = Choice(_("A draw"), c.EnterResult(None)) if game.CAN_DRAW else Choice(_("Menu"), Destination.MENU)
    answers = *(_victory(view, player) for player in SEATS), replace(other, button=c.Button.CUBE)
    stopped = view.clocks is not None and view.clocks.running  # while this is asked
    return Question(_("Who won?"), answers, _("The clock is paused") if stopped else "")


def _victory(view: GameView, winner: Player) -> Choice:
    game, label = PRESENTERS[view.game], _("{name} won").format(name=view.options.name(winner))
    wins = game.wins(view.options)
    sizes = tuple(
        Choice(name, c.EnterResult(winner, times), note=game.worth(view, winner, times), button=button)
        for (times, (name, _meaning)), button in zip(wins.items(), c.Button, strict=False)
    )
    meanings = "\n".join(meaning for _name, meaning in wins.values() if meaning)
    action = Question(label, sizes, meanings) if sizes[1:] else sizes[0].action
    return Choice(label, action, player=winner, button=c.Button(winner))


def _resignations(view: GameView) -> tuple[Choice, ...]:
    """One for each player and each size of loss."""
    return tuple(
        Choice(_("{name} resigns").format(name=view.options.name(player)), c.Resign(player, times), note=name)
        for times, (name, _meaning) in PRESENTERS[view.game].wins(view.options).items()
        for player in SEATS
    )


def _start_again() -> Question:
    answers = (
        Choice(_("No, play on"), Destination.GAME, "play"),
        Choice(_("Yes, start again"), c.NewGame(), "plus"),
    )
    return Question(_("Start again?"), answers, _("What has been played so far is kept under Past games."))
