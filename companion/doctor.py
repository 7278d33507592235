"""Checks each part of the rig, and says how to mend it. Heavy libraries load only when their turn comes."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.config import Config, ConfigError, config_path, load_config
from companion.language import _, current_language, set_language
from companion.settings import load_settings
from companion.speech.voices import Espeak, NoVoice, Voices
from companion.storage import database
from companion.storage.lock import is_running
from hardware.camera import Camera
from hardware.errors import CameraFault, NoPins, NoSpeaker, NotAPi
from hardware.frame import Frame
from hardware.panel import Panel
from hardware.rig import Audio, Optics, Wiring
from hardware.speaker import Speaker

SAMPLE = Path(__file__).with_name("demo") / "reversi.mp4"
LOW_MEGABYTES = 100
SETTLING_SECONDS = 2.0  # for exposure and focus
FEWEST_FRAMES = 4  # a second
SLOWEST_READ = 1.0  # seconds of CPU to find and read a Reversi board

CAMERA_MENDS = {
    CameraFault.ABSENT: "Plug in a USB camera, or switch off and reseat the ribbon cable at both ends. "
    'For the dice tracker alone, set source = "none" under [camera].',
    CameraFault.BUSY: "Close the other program. `sudo fuser -v /dev/video* /dev/media*` names it.",
    CameraFault.UNPLUGGED: "Plug it in again. If it keeps dropping out, use the official power supply.",
    CameraFault.HUNG: "Switch off, reseat the cable at both ends, and switch on.",
    CameraFault.UNUSABLE: "On a Pi, run the installer again: it sets the groups and the libraries right.",
}
AIM_MENDS = {
    "no_board": "No board is in view: point the camera at one.",
    "cut_off": "The board is cut off: raise the camera, or centre the board.",
    "dark": "It is too dark: add a lamp.",
    "glare": "There is glare: move the lamp to one side.",
    "blurred": "The picture is blurred: wipe the lens, and focus it or move it further away.",
    "steep": "The view is too slanted: move the camera more nearly over the board.",
}
PACKAGES = {"gnubg": "gnubg", "gtp-rhino": "grhino"}


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"  # the companion works without it
    FAULT = "fault"


@dataclass(frozen=True)
class Diagnosis:
    health: Health
    found: str
    mend: str | None = None


def examine(folder: Path) -> Iterator[tuple[str, Diagnosis]]:
    """Each part's name and verdict, as soon as it is known."""
    try:
        config = load_config()
        yield "config", Diagnosis(Health.OK, str(config_path()) if config_path().exists() else "the defaults")
    except ConfigError as error:
        config = None
        yield "config", Diagnosis(Health.FAULT, str(error), "Correct it: docs/rig.md lists every key.")
    checks: dict[str, Callable[[], Diagnosis]] = {
        "storage": lambda: storage(folder),
        "settings": lambda: settings(folder),
        "screen": screen,
        "camera": lambda: camera((config or Config()).camera),
        "pins": lambda: pins(config.pins if config else None),
        "speaker": lambda: speaker((config or Config()).speaker, load_settings(folder)[0].language),
        "engines": engines,
        "speed": speed,
    }
    if is_running(folder):
        checks |= dict.fromkeys(("screen", "camera", "pins", "speaker"), in_use)
    for part, check in checks.items():
        try:
            yield part, check()
        except Exception as error:  # a broken install is just what the doctor is called for
            yield part, Diagnosis(Health.FAULT, f"{type(error).__name__}: {error}", "Install it again.")


def in_use() -> Diagnosis:
    mend = "Stop it first (on a Pi: sudo systemctl stop companion)."
    return Diagnosis(Health.NOTE, "not checked while the companion is running", mend)


def storage(folder: Path) -> Diagnosis:
    try:
        database.check(folder)
    except database.Damaged as error:
        return Diagnosis(
            Health.FAULT, str(error), "Start the companion, which salvages it with the help of its backups."
        )
    except database.Newer as error:
        return Diagnosis(Health.FAULT, str(error), "Install the newest release.")
    except database.StorageError as error:
        mend = "Free some space and check who owns the folder. An SD card that turns read-only is worn out."
        return Diagnosis(Health.FAULT, str(error), mend)
    free = shutil.disk_usage(folder).free // 10**6
    found = f"{folder}, {free:,} MB free"
    if free < LOW_MEGABYTES:
        return Diagnosis(Health.NOTE, found, "Free some space, for example with `sudo apt clean`.")
    return Diagnosis(Health.OK, found)


def settings(folder: Path) -> Diagnosis:
    if problem := load_settings(folder)[1]:
        return Diagnosis(
            Health.FAULT, str(problem), "Choose the settings again on the screen, or move the file away."
        )
    return Diagnosis(Health.OK, "readable")


def screen() -> Diagnosis:
    import pygame

    try:
        pygame.display.init()
        driver, sizes = pygame.display.get_driver(), pygame.display.get_desktop_sizes()
    except pygame.error as error:
        driver, sizes = str(error), []
    finally:
        pygame.display.quit()
    if sizes and driver not in ("offscreen", "dummy"):
        return Diagnosis(
            Health.OK, f"{sizes[0][0]}x{sizes[0][1]} through {driver}, pygame {pygame.version.ver}"
        )
    cards = list(Path("/dev/dri").glob("card*"))
    if cards and not any(os.access(card, os.R_OK | os.W_OK) for card in cards):
        mend = "Join the groups video, render and input, then log in again."
    elif cards and not pygame.__file__.startswith("/usr/lib/"):
        mend = "Run it on a desktop, or use the installer: only apt's pygame can draw without one."
    else:
        mend = "Connect a screen and restart. On a desktop, run this in a window there."
    return Diagnosis(Health.FAULT, f"no display (SDL says: {driver})", mend)


def camera(optics: Optics) -> Diagnosis:
    if optics.source == "none":
        return Diagnosis(Health.NOTE, "none, as the config file says")
    with Camera(optics) as device:
        while not (last := device.take(0.05)):
            if error := device.error:
                return Diagnosis(Health.FAULT, str(error), CAMERA_MENDS[error.fault])
        start, frames = last.t, 0
        while last.t < start + SETTLING_SECONDS and (frame := device.take(SETTLING_SECONDS)):
            last, frames = frame, frames + 1
    rate = frames / SETTLING_SECONDS
    height, width = last.image.shape[:2]
    found = f"{device.name}, {width}x{height}, {rate:.0f} frames a second"
    if rate < min(FEWEST_FRAMES, optics.frames_per_second / 2):
        return Diagnosis(Health.FAULT, found, "Add light, or set a smaller size under [camera].")
    return _aim(last, found)


def _aim(frame: Frame, found: str) -> Diagnosis:
    from vision.aim import troubles
    from vision.reader import NoBoard, read

    try:
        look = read(frame.image)
    except NoBoard:
        look = None
    mend = " ".join(AIM_MENDS[trouble] for trouble in troubles(frame.image, look))
    found += f"; sees a {look.game} board" if look else ""
    return Diagnosis(Health.NOTE, found, mend) if mend else Diagnosis(Health.OK, found)


def pins(wiring: Wiring | None) -> Diagnosis:
    if wiring is None:  # the default pins might drive the wrong wires
        return Diagnosis(Health.NOTE, "not checked until the config file is right")
    try:
        with Panel(wiring) as panel:
            down = panel.down
    except NotAPi as error:
        return Diagnosis(Health.NOTE, str(error), "Keyboard and touch do the same jobs.")
    except NoPins as error:
        mend = "Run the installer again. If another program holds a pin, choose another under [pins]."
        return Diagnosis(Health.FAULT, str(error), mend)
    if down:
        mend = "Wire a four-legged button by two diagonally opposite legs: those on one side may be joined."
        return Diagnosis(Health.FAULT, f"held down: {', '.join(down)}", mend)
    sound = "no buzzer" if wiring.buzzer is None else f"buzzer on pin {wiring.buzzer}"
    return Diagnosis(Health.OK, f"open, no button stuck, {sound}")


def speaker(audio: Audio, language: str) -> Diagnosis:
    """Says a sentence aloud, since only a listener can tell that the right device has it."""
    if audio.device is None:
        return Diagnosis(Health.NOTE, "none, as the config file says")
    before = current_language()
    set_language(language)
    words = _("If you can hear this, the speaker works.")
    set_language(before)
    try:
        with closing(Voices(Path(audio.piper))) as voices:
            device = Speaker(audio.device).play(voices.say(words, language))
            voice = voices.of(language)
    except NoVoice as error:
        return Diagnosis(Health.NOTE, str(error), "For speech: sudo apt install espeak-ng")
    except NoSpeaker as error:
        mend = "For speech, plug in a USB speaker (a Pi 5 has no jack), or name a device from `aplay -L` "
        return Diagnosis(Health.NOTE, str(error), mend + "under [speaker].")
    found = f"{voice.name} spoke on {device}"
    if voices.trouble:
        return Diagnosis(Health.NOTE, f"{voices.trouble}; {found}", "Run the installer again with --piper.")
    mend = "If you heard nothing, turn the card up with `alsamixer`, or name another device under [speaker]."
    mend += " For a clearer voice, run the installer with --piper." * isinstance(voice, Espeak)
    return Diagnosis(Health.OK, found, mend)


def engines() -> Diagnosis:
    from companion.engines.outside import probe

    troubles = {name: trouble for name, trouble in probe() if trouble}
    if not troubles:
        return Diagnosis(Health.OK, f"{' and '.join(PACKAGES)} answer")
    found = "; ".join(f"{name}: {trouble}" for name, trouble in troubles.items())
    packages = " ".join(PACKAGES[name] for name in troubles)
    return Diagnosis(
        Health.NOTE, found, f"The built-in ones stand in. For stronger play: sudo apt install {packages}"
    )


def speed() -> Diagnosis:
    from hardware.video import Video
    from vision.reader import read

    image = next(iter(Video(SAMPLE))).image
    read(image, "reversi")  # loads the network
    start = time.thread_time()
    read(image, "reversi")
    seconds = time.thread_time() - start
    found = f"{seconds * 1000:.0f} ms to find and read a board"
    if seconds > SLOWEST_READ:
        return Diagnosis(
            Health.NOTE, found, "Moves will be seen late. Use a Pi 4 or 5, cooled and on its own supply."
        )
    return Diagnosis(Health.OK, found)
