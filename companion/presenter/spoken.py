"""What there is to say aloud.

*News* comes from an event, and once begun is heard to its end. A *caption* reads out what the scene shows,
and breaks off when the scene moves on.
"""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from companion.game import events as e
from companion.game.narration import narrate
from companion.game.options import Board, Mode, Options
from companion.game.state import Phase
from companion.language import _
from companion.presenter import first_game
from companion.referee.view import GameView
from companion.teaching.views import Teaching, Topic
from companion.text import Text

CUBE = (e.Double, e.Take, e.Drop, e.Beaver, e.Resignation, e.ResignationRefused)


class Verbosity(IntEnum):
    """The least setting at which a line is said."""

    OFF = 0
    WARNINGS = 1
    USUAL = 2
    EVERYTHING = 3


class Channel(Enum):
    """Each has one line at a time."""

    WARNING = auto()
    MOVE = auto()
    PASS = auto()
    DICE = auto()
    CUBE = auto()
    DOUBT = auto()
    RESULT = auto()
    REMARK = auto()
    PROMPT = auto()
    TEACHING = auto()
    GUIDE = auto()
    LESSON = auto()
    PAGE = auto()


class Spoken(NamedTuple):
    channel: Channel
    words: str
    level: Verbosity = Verbosity.USUAL
    once: bool = False  # a standing instruction, which is not read again


def captions(view: GameView, teaching: Teaching, urgent: bool) -> tuple[Spoken, ...]:
    if view.options.mode is Mode.RECORD:
        return ()
    words = f"{teaching.title}. {teaching.text}" if teaching.title else str(teaching.text or "")
    return (
        Spoken(Channel.REMARK, str(view.remark or "")),
        Spoken(Channel.TEACHING, words),
        _prompt(view, teaching, urgent),
        Spoken(Channel.GUIDE, str(teaching.guide or ""), once=teaching.topic is not Topic.RULE),
    )


def news(event: e.Event, options: Options, remark: Text | None) -> Spoken | None:
    if options.mode is Mode.RECORD:
        return None
    words = str((first_game.news_words if options.guided else narrate)(event, options) or "")
    own = options.companion is not None and getattr(event, "player", None) is options.companion
    match event:
        case e.Illegal() | e.Takeback() | e.GameOver() if options.guided:
            channel = {e.Illegal: Channel.WARNING, e.Takeback: Channel.MOVE}.get(type(event), Channel.RESULT)
            return Spoken(
                channel, words, Verbosity.WARNINGS if channel is Channel.WARNING else Verbosity.USUAL
            )
        case e.Illegal():
            return Spoken(Channel.WARNING, f"{event.message} {event.fix}", Verbosity.WARNINGS)
        case e.Repaired() | e.Stands():
            return Spoken(Channel.DOUBT, words, Verbosity.WARNINGS)
        case e.Doubt():
            return Spoken(Channel.DOUBT, str(event.message))
        case e.Roll() | e.Tie():
            return Spoken(Channel.DICE, words, Verbosity.USUAL if event.electronic else Verbosity.EVERYTHING)
        case e.Move() | e.PlayMade():  # on a real board, the companion has asked for its move already
            unasked = own and options.board is Board.SCREEN
            return Spoken(Channel.MOVE, words, Verbosity.USUAL if unasked else Verbosity.EVERYTHING)
        case e.Pass():
            return Spoken(Channel.PASS, words)
        case e.Takeback():  # Undo's remark also says what was undone
            return Spoken(Channel.MOVE, str(remark or words))
        case e.Edit() | e.ScoreSet() | e.CubeSet():
            return Spoken(Channel.MOVE, words)
        case e.Start() | e.NextGame():
            return Spoken(Channel.RESULT, words, Verbosity.EVERYTHING)
        case e.FlagFell():
            return Spoken(Channel.RESULT, words)
        case e.GameOver():
            return Spoken(
                Channel.RESULT, " ".join([*_how_it_ended(event), words, *_standing(event, options)])
            )
    return Spoken(Channel.CUBE, words) if isinstance(event, CUBE) and not own else None


def _how_it_ended(over: e.GameOver) -> list[str]:
    size = {2: _("A gammon!"), 3: _("A backgammon!")}.get(over.times or 1)
    return [size] if size else []


def _standing(over: e.GameOver, options: Options) -> list[str]:
    """Of a backgammon match."""
    if not (options.length and over.points and over.score and over.winner):
        return []
    if over.final:
        return [_("{name} wins the match!").format(name=options.name(over.winner))]
    return [_("The score is {first} to {second}.").format(first=max(over.score), second=min(over.score))]


def _prompt(view: GameView, teaching: Teaching, urgent: bool) -> Spoken:
    """Nothing, where a warning, the result or the tutor says what to do."""
    asks = view.restoring or (view.options.guided and view.prompt != first_game.MY_TURN)
    companions = view.turn and view.turn is view.options.companion and not asks
    if view.warning or view.result or companions or teaching.topic not in (None, Topic.RULE):
        return Spoken(Channel.PROMPT, "")
    needed = view.options.guided or view.restoring or view.phase in (Phase.DOUBLED, Phase.RESIGNING)
    level = Verbosity.WARNINGS if urgent else Verbosity.USUAL if needed else Verbosity.EVERYTHING
    return Spoken(Channel.PROMPT, str(view.prompt), level)
