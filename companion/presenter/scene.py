"""The scene: all that is shown and said of the game in play, and what each control does now."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from companion.game.options import Board, Options
from companion.game.state import Phase
from companion.language import N_, _, ngettext
from companion.presenter import controls, first_game
from companion.presenter.adjustments import adjustments
from companion.presenter.choices import Adjustment, Choice, Destination, Question, Spot
from companion.presenter.colours import Colours
from companion.presenter.games import PRESENTERS, colours_of
from companion.presenter.spoken import Spoken, captions
from companion.presenter.table import TableScene
from companion.presenter.wording import BLIND, clock_text, result_lines
from companion.referee import commands as c
from companion.referee.view import GameView
from companion.rules.player import SEATS, Player
from companion.teaching.views import Teaching, Topic
from vision.evidence import Sight

SHORT_OF_TIME = 20
TIPS: dict[Topic | None, tuple[str, str]] = {
    Topic.IDEA: ("bulb", N_("Hint")),
    Topic.HINT: ("bulb", N_("Hint")),
}


@dataclass(frozen=True)
class Card:
    """A player's."""

    player: Player
    name: str
    score: str  # empty for a plain Reversi clock
    clock: str = ""
    note: str = ""  # what is left of the delay, or else the pip count, or in a first game whose side it is
    lit: bool = False  # they are waited for, or have won
    winner: bool = False
    short_of_time: bool = False
    companion: bool = False


@dataclass(frozen=True)
class Alarm:
    """A warning: what is wrong, how to mend it, and the rule."""

    reason: str
    message: str
    fix: str
    rule: str


@dataclass(frozen=True)
class Tip:
    """The tutor's words."""

    topic: Topic | None
    icon: str
    heading: str
    text: str
    alone: bool  # it is shown in place of the prompt


@dataclass(frozen=True, kw_only=True)
class Scene(TableScene):
    number: int = 0  # a request names the scene that it was meant for
    game: str
    options: Options
    colours: Colours
    cards: tuple[Card, ...]
    opening: bool  # both players are waited for
    prompt: str
    remark: str  # on the last command, in place of the prompt
    warning: Alarm | None
    over: bool
    result: tuple[str, ...]
    status: str  # why the camera cannot see, that the clock is stopped, or else the last move
    blind: bool
    paused: bool
    doubts: str  # how many are open; empty if none

    # Spectators get none of these.
    tip: Tip | None = None
    guide: str = ""  # a quiet line on what to do now
    buttons: Mapping[c.Button, Choice] = field(default_factory=dict)
    menu: tuple[Choice, ...] = ()
    correctable: tuple[Spot, ...] = ()
    correcting: str = ""  # how to choose among those
    adjustments: Mapping[Destination, Adjustment] = field(default_factory=dict)
    who_won: Question | None = None
    unfinished: bool = False
    captions: tuple[Spoken, ...] = ()


def spectators_scene(view: GameView, sight: Sight | None) -> Scene:
    view = first_game.simplified(view, Teaching())[0] if view.options.guided else view
    return _shown(view, sight, Teaching(), choosing=False)


def scene_of(view: GameView, sight: Sight | None, teaching: Teaching) -> Scene:
    if view.options.guided:
        view, teaching = first_game.simplified(view, teaching)
    waited_for = view.phase is Phase.MOVE and view.turn is not view.options.companion
    choosing = view.options.board is Board.SCREEN and waited_for and not teaching.asked
    scene, game = _shown(view, sight, teaching, choosing), PRESENTERS[view.game]
    can_correct = bool({c.CorrectSquare, c.CorrectPoint} & view.allowed)
    return replace(
        scene,
        tip=_tip(view, teaching),
        guide=str(teaching.guide or ""),
        buttons=controls.buttons(view, teaching),
        menu=controls.game_menu(view, bool(scene.dice_counts)),
        correctable=game.correctable(view) if can_correct else (),
        correcting=_(game.CORRECTING) if can_correct else "",
        adjustments=adjustments(view),
        who_won=controls.who_won(view),
        unfinished=controls.is_unfinished(view),
        captions=captions(view, teaching, scene.urgent),
    )


def _shown(view: GameView, sight: Sight | None, teaching: Teaching, choosing: bool) -> Scene:
    table, slip = PRESENTERS[view.game].table(view, teaching.marks, choosing), view.warning
    if view.options.guided:
        table = replace(table, notes=first_game.sides(view.options), last_move="")
    blindness = _(BLIND.get(sight, "")) if view.options.board is Board.CAMERA else ""
    paused = view.clocks is not None and view.clocks.paused and not view.result
    doubts = ngettext("{count} doubt to check", "{count} doubts to check", view.doubts)
    return Scene(
        **vars(table),
        game=view.game,
        options=view.options,
        colours=colours_of(view.game, view.palette),
        cards=tuple(map(partial(_card, view, teaching.asked or view.turn), SEATS, table.scores, table.notes)),
        opening=view.phase is Phase.OPENING,
        prompt=str(view.prompt),
        remark=str(view.remark or ""),
        warning=Alarm(slip.reason, str(slip.message), str(slip.fix), str(slip.rule)) if slip else None,
        over=view.result is not None,
        result=(*_result(view), *filter(None, [table.outlook])),
        status=blindness or (_("The clock is paused") if paused else table.last_move),
        blind=bool(blindness),
        paused=paused,
        doubts=doubts.format(count=view.doubts) if view.doubts else "",
    )


def _result(view: GameView) -> tuple[str, ...]:
    """A first game's cards have the count of discs, and it has no other score."""
    return tuple(result_lines(view.result)) if view.result and not view.options.guided else ()


def _card(view: GameView, waited_for: Player | None, player: Player, score: str, note: str) -> Card:
    clocks, winner = view.clocks, view.result is not None and view.result.winner is player
    delayed = clocks and clocks.delay > 0 and clocks.running is player
    return Card(
        player,
        str(view.options.name(player)),
        score,
        clock_text(getattr(clocks, player)) if clocks else "",
        _("+{count} s").format(count=clocks.delay) if clocks and delayed else note,
        lit=winner or (waited_for is player and not view.result),
        winner=winner,
        short_of_time=clocks is not None and getattr(clocks, player) <= SHORT_OF_TIME,
        companion=view.options.companion is player,
    )


def _tip(view: GameView, teaching: Teaching) -> Tip | None:
    topic = teaching.topic
    if not teaching.thinking and teaching.text is None:
        return None
    icon, heading = TIPS.get(topic, ("robot", N_("The companion")))
    alone = topic is Topic.OFFER or (topic is Topic.OPPONENT and view.expected is not None)
    return Tip(topic, icon, str(teaching.title or _(heading)), str(teaching.text or _("Thinking…")), alone)
