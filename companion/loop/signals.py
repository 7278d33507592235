"""What the LEDs and the buzzer make of the game."""

from collections.abc import Sequence

from companion.referee import events
from companion.referee.options import Mode
from companion.referee.view import Phase, View
from companion.rules.player import Player
from hardware.buzzer import Sound
from hardware.panel import Light
from vision.evidence import Sight

BLINK_SECONDS = 0.5
SOUNDS: tuple[tuple[Sound, tuple[type[events.Event], ...]], ...] = (  # the first that fits is played
    (Sound.FANFARE, (events.GameOver,)),
    (Sound.WARNING, (events.Illegal,)),
    (Sound.REPAIRED, (events.Repaired,)),
    (Sound.TICK, (events.Move, events.Play, events.Roll, events.Tie, events.Double, events.TurnEnded)),
)


def lights(view: View | None, sight: Sight | None, now: float) -> set[str]:
    """The winner's light blinks, and both players' are lit for an opening roll."""
    lit: set[str] = set()
    if sight not in (None, Sight.NO_BOARD, Sight.DARK):  # a hand is no reason to flicker
        lit.add(Light.SIGHT)
    if not view:
        return lit
    if view.warning:
        lit.add(Light.WARNING)
    if view.phase is Phase.OVER:
        if view.result and int(now / BLINK_SECONDS) % 2:
            lit.update([view.result.winner] if view.result.winner else Player)
    elif view.turn:
        lit.add(view.turn)
    elif view.phase is Phase.OPENING:
        lit.update(Player)
    return lit


def sound(happened: Sequence[events.Event], mode: Mode) -> Sound | None:
    hushed = (Sound.WARNING, Sound.REPAIRED) if mode is Mode.RECORD else ()  # tournaments forbid advice
    fitting = (sound for sound, kinds in SOUNDS if any(isinstance(event, kinds) for event in happened))
    return next((sound for sound in fitting if sound not in hushed), None)
