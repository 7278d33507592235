"""What the LEDs and the buzzer make of the game."""

from collections.abc import Sequence

from companion.game import events
from companion.game.options import Mode
from companion.presenter.scene import Scene
from companion.referee.view import Clocks
from companion.rules.player import Player
from hardware.buzzer import Sound
from hardware.panel import Light
from vision.evidence import Sight

BLINK_SECONDS = 0.5
LOW_TIMES = (20, 10, 5, 4, 3, 2, 1)  # seconds left
SOUNDS: tuple[tuple[Sound, tuple[type[events.Event], ...]], ...] = (  # the first that fits is played
    (Sound.FANFARE, (events.GameOver, events.FlagFell)),
    (Sound.WARNING, (events.Illegal,)),
    (Sound.REPAIRED, (events.Repaired,)),
    (Sound.TICK, (events.Move, events.PlayMade, events.Roll, events.Tie, events.Double, events.TurnEnded)),
)


def lights(scene: Scene | None, sight: Sight | None, now: float) -> set[str]:
    """The winner's light blinks, and both players' are lit for an opening roll."""
    lit: set[str] = set()
    if sight not in (None, Sight.NO_BOARD, Sight.DARK):  # a hand is no reason to flicker
        lit.add(Light.SIGHT)
    if scene and scene.warning:
        lit.add(Light.WARNING)
    if scene and (not scene.over or int(now / BLINK_SECONDS) % 2):
        players = [card.player for card in scene.cards if card.lit]
        lit.update(players or (Player if scene.over or scene.opening else ()))
    return lit


def runs_low(before: Clocks | None, now: Clocks | None) -> bool:
    if not (before and now and now.running):
        return False
    return any(getattr(now, now.running) <= low < getattr(before, now.running) for low in LOW_TIMES)


def sound(happened: Sequence[events.Event], mode: Mode) -> Sound | None:
    hushed = (Sound.WARNING, Sound.REPAIRED) if mode is Mode.RECORD else ()  # tournaments forbid advice
    fitting = (sound for sound, kinds in SOUNDS if any(isinstance(event, kinds) for event in happened))
    return next((sound for sound in fitting if sound not in hushed), None)
