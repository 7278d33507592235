"""`companion read`: what is on the board in each photo, with nothing known beforehand."""

from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from companion.cli import flags
from companion.cli.diagrams import backgammon_diagram, reversi_diagram
from companion.cli.output import complain, print_json
from companion.errors import CompanionError
from companion.referee.layout import LAYOUTS, Layout
from companion.rules.backgammon import BAR, Position, Variant
from companion.rules.errors import Invalid
from companion.rules.player import Player
from hardware.errors import BadRecording
from hardware.frame import Image
from hardware.photo import load_photo
from vision.evidence import CLEAR, BackgammonLook, Look, ReversiLook
from vision.reader import NoBoard, read

Reading = dict[str, Any]
HOMES = {
    f"{'bottom' if at.white_bottom else 'top'}-{'right' if at.homes_right else 'left'}": at for at in LAYOUTS
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO")
    flags.add_board(parser)
    parser.add_argument(
        "--annotate", type=Path, metavar="DIR", help="draw what was seen on a copy of each photo"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a photo")
    position = parser.add_argument_group("for a backgammon position ID")
    position.add_argument(
        "--home", choices=HOMES, help="the quarter of the diagram that is White's home board"
    )
    position.add_argument("--turn", choices=("white", "black"), default="white", help="who is on roll")


def run(options: Namespace) -> int:
    if options.annotate:
        try:
            options.annotate.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise CompanionError(f"Cannot annotate in {options.annotate}: it is not a folder") from None
    failed = False
    drawn: set[Path] = set()
    for name in options.photos:
        reading: Reading = {"file": name, "game": None, "sure": False}
        try:
            frame = load_photo(Path(name))
            corners = options.corners and tuple(
                (x / frame.scale, y / frame.scale) for x, y in options.corners
            )
            look = read(frame.image, None if options.game == "auto" else options.game, corners)
        except BadRecording as error:
            complain(error)
            reading["reason"], failed = error.cause, True
            if not options.json:
                continue
        except NoBoard as error:  # an answer about the photo, and no fault in it
            reading["reason"] = f"No board found: {str(error).removeprefix('No board found: ')}"
        else:
            reading |= _reading(look, frame.scale, options)
            if options.annotate:
                path = _free_name(options.annotate, name, drawn)
                if _annotate(frame.image, look, path):
                    reading["annotated"] = str(path)
                else:
                    failed = True
        if options.json:
            print_json(reading)
        else:
            print(_as_text(reading), flush=True)
    return int(failed)


def _reading(look: Look, scale: int, options: Namespace) -> Reading:
    corners = [[round(x * scale), round(y * scale)] for x, y in look.corners]
    reading: Reading = {"game": look.game, "sure": bool(look.sure), "corners": corners}
    if isinstance(look, ReversiLook):
        reading["board"] = look.rows
    elif isinstance(look, BackgammonLook):
        points, bar = look.counts, look.on_bar
        thrown = filter(look.on_floor, look.dice)
        dice = sorted(die.face for die in thrown if die.face and die.chance >= CLEAR and die.cocked < 0.5)
        reading |= {"dice": dice, "top": points[:12], "bottom": points[12:], "bar": bar}
        if look.cube and look.cube.value and look.cube.chance >= CLEAR:
            reading["cube"] = {"value": look.cube.value}
        if position := _position([*points, *bar], HOMES.get(options.home)):
            reading["position_id"] = (position if options.turn == Player.WHITE else position.swapped()).id
    return reading


def _position(places: list[int | None], layout: Layout | None) -> Position | None:
    """With White on roll. Of all positions only the start tells its own direction."""
    counts = [count for count in places if count is not None]
    if len(counts) < len(places):
        return None
    if not layout:
        starts = [variant.start for variant in Variant]
        return next((seen for at in LAYOUTS if (seen := _position(places, at)) in starts), None)
    white, black = (
        {point: max(sign * counts[layout.place(player, point)], 0) for point in range(1, BAR)} | {BAR: on_bar}
        for player, sign, on_bar in ((Player.WHITE, 1, counts[24]), (Player.BLACK, -1, counts[25]))
    )
    try:
        return Position.of(white, black)
    except Invalid:  # more than fifteen checkers
        return None


def _free_name(folder: Path, photo: str, drawn: set[Path]) -> Path:
    """Never a photo's own name, nor that of another drawn in this run."""
    stem = Path(photo).stem
    names = (folder / f"{stem}.annotated{f'-{number}' if number > 1 else ''}.jpg" for number in count(1))
    path = next(name for name in names if name not in drawn)
    drawn.add(path)
    return path


def _annotate(image: Image, look: Look, path: Path) -> bool:
    from vision.annotate import annotate

    try:
        path.write_bytes(cv2.imencode(".jpg", annotate(image, look))[1].tobytes())
    except OSError as error:
        complain(f"Cannot write {path}: {error.strerror}")
        return False
    return True


def _as_text(reading: Reading) -> str:
    if not reading["game"]:
        return f"{reading['file']}: {reading['reason']}"
    lines = [f"{reading['file']}: {reading['game'].capitalize()}{'' if reading['sure'] else ', not sure'}"]
    if rows := reading.get("board"):
        squares = "".join(rows)
        unclear = f", {squares.count('?')} hidden or unclear" * ("?" in squares)
        lines += [reversi_diagram(rows), f"  Black {squares.count('B')}, White {squares.count('W')}{unclear}"]
    else:
        lines.append(backgammon_diagram(reading["top"] + reading["bottom"], reading["bar"]))
        if reading["dice"]:
            lines.append(f"  Dice: {' and '.join(map(str, reading['dice']))}")
        if "cube" in reading:
            lines.append(f"  Cube: {reading['cube']['value']}")
        if "position_id" in reading:
            lines.append(f"  Position ID: {reading['position_id']}")
        elif reading["sure"]:
            lines.append("  For the position ID, say where White's home board is with --home.")
    if "annotated" in reading:
        lines.append(f"  Drawn in {reading['annotated']}")
    return "\n".join(lines)
