"""The referee: a game, and at a real board the follower and policy that watch it and the presenter."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Self

from companion.game.events import Event
from companion.game.options import Options
from companion.game.record import Record
from companion.game.state import Phase
from companion.language import N_
from companion.referee import commands as c
from companion.referee.follower import Model
from companion.referee.game import ButtonAction, Controls, Game
from companion.referee.view import GameView, Slip
from companion.referee.watch import Watch
from companion.rules.player import Player
from companion.text import Text, phrase
from vision.evidence import Confirmed, Look, Sight

WHY_BLIND = {
    Sight.BLURRED: N_("The picture is too blurred for me to see the board."),
    Sight.DARK: N_("It is too dark for me to see the board."),
    Sight.NO_BOARD: N_("I cannot see the board."),
}


class RealBoard(NamedTuple):
    """The parts that one game needs at a real board."""

    model: Model[Any, Any, Any]
    controls: Callable[[Watch[Any, Any, Any]], Controls]
    present: Callable[[Any, Watch[Any, Any, Any]], GameView]  # adds to the game's own view


class Referee:
    """Each method takes the time in seconds, and returns the new events."""

    def __init__(self, game: Game[Any], board: RealBoard | None = None) -> None:
        self._game, self._board = game, board
        self._watch = Watch(game, board.model) if board else None
        self._view: GameView | None = None
        self._foreseen: dict[tuple[object, float], tuple[Referee, list[Event]]] = {}
        self.confirmed: Confirmed | None = None  # what the look just seen really showed, if that is news

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def options(self) -> Options:
        return self._game.options

    @property
    def record(self) -> Record[Any]:
        return self._game.record

    @property
    def steps(self) -> Mapping[str, int]:
        """How often the likeliest account has taken each step."""
        return self._watch.best.taken if self._watch else {}

    def disputes(self) -> bool:
        """Whether the board is worth a second look before it is acted on. It says so once for each cause."""
        return self._watch is not None and self._watch.disputes()

    def see(self, look: Look, t: float, *, photo: bool = False) -> list[Event]:
        """A `photo` stands for a table that has been still for some time."""
        if (id(look), t) in self._foreseen and not photo:
            return self._catch_up(id(look), t)
        self._advance(t)
        if self._watch and look.game == self.game:
            self.confirmed = self._watch.see(look, photo)
        return self._game.flush()

    def tick(self, t: float, sight: Sight | None = None) -> list[Event]:
        if (sight, t) in self._foreseen:
            return self._catch_up(sight, t)
        self._advance(t)
        if self._watch:
            self._watch.tick(sight)
        return self._game.flush()

    def foresee(self, look: Look | None, t: float, sight: Sight) -> Callable[[], None] | None:
        """Work for another thread, after which `see`, `tick` and `view` are quick. None if they are anyway.

        It is done on copies, which are dropped if anything else happens first. So it changes no outcome.
        """
        if not (self._watch and (look or self._watch.has_work(t, sight))):
            return None
        trial = self._copy()
        self._foreseen = {}
        foreseen = self._foreseen

        def work() -> None:
            events = trial.see(look, t) if look else []
            later = trial._copy()
            (trial._foreseen if look else foreseen)[sight, t] = later, later.tick(t, sight)
            _view = later.view
            if look:
                foreseen[id(look), t] = trial, events

        return work

    def _copy(self) -> Self:
        other = copy(self)
        other._game, other._foreseen = self._game.copy(), {}
        other._watch = self._watch.copy(other._game) if self._watch else None
        return other

    def _catch_up(self, told: object, t: float) -> list[Event]:
        trial, events = self._foreseen[told, t]
        vars(self).update(vars(trial))
        return events

    def do(self, command: c.Command, t: float) -> list[Event]:
        self._advance(t)
        self._game.obey(command, self._controls())
        if self._watch:
            self._watch.heed_log()
        return self._game.flush()

    def amend(self, options: Options, t: float) -> list[Event]:
        self._advance(t)
        self._game.amend(options)
        return self._game.flush()

    def finish(self, t: float) -> list[Event]:
        """The recording has ended, so nothing more will be mended or answered."""
        self._advance(t)
        if self._watch:
            self._watch.finish()
        return self._game.flush()

    @property
    def view(self) -> GameView:
        if self._view is None or self._game.changed:
            view = self._game.describe()
            if self._watch and self._board:
                view = _watched(self._board.present(view, self._watch), self._watch)
            self._view, self._game.changed = self._game.completed(view, self._controls()), False
        return self._view

    def _advance(self, t: float) -> None:
        self._game.advance(t)
        self.confirmed, self._foreseen = None, {}
        if self._watch:
            self._watch.advance(t)

    def _controls(self) -> Controls:
        if not (watch := self._watch) or not self._board:
            return self._game.controls()
        camera = self._board.controls(watch)
        if watch.warning:
            camera.handlers[c.Undo] = lambda _: watch.undo_slip()
        if watch.acceptable:
            camera.handlers[c.Accept] = watch.hear
        controls = self._game.controls(camera)
        asked = watch.warning or watch.best.undone or watch.best.lost or self._game.state.phase is Phase.SETUP
        if asked and watch.acceptable and (button := _free_button(controls, watch.warning)):
            controls.buttons[button] = ButtonAction(N_("Accept board"), partial(watch.hear, c.Accept()))
        return controls


def _free_button(controls: Controls, warning: Slip | None) -> c.Button | None:
    """For accepting the board. Where Cube would lose a double, it is that of the player who did not slip."""
    cube = controls.buttons.get(c.Button.CUBE)
    if not isinstance(cube, ButtonAction) or cube.by is None:
        return c.Button.CUBE
    others = (c.Button(player) for player in Player if not (warning and warning.player is player))
    return next(
        (button for button in others if not isinstance(controls.buttons.get(button), ButtonAction)), None
    )


def _watched(view: GameView, watch: Watch[Any, Any, Any]) -> GameView:
    prompt = view.prompt
    if watch.sight in WHY_BLIND and view.phase is not Phase.OVER:
        prompt = Text(WHY_BLIND[watch.sight])
    elif watch.best.undone:
        prompt = phrase("Put the board back as shown.")
    elif view.expected and not watch.best.wrong:
        prompt = phrase("Please play {move} for me.", move=view.expected)
    palette = watch.seen.look.palette if watch.seen else None
    return replace(
        view,
        prompt=prompt,
        warning=watch.warning,
        restoring=bool(watch.best.undone),
        sight=watch.sight,
        palette=palette,
    )
