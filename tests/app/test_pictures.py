from dataclasses import replace
from itertools import takewhile

import cv2
import numpy as np
import pytest

from companion.app.cropping import cropped, outlines_of
from companion.app.session import WantedGame
from companion.cli.demo import RECORDINGS
from companion.game.events import Doubt
from companion.game.options import Board
from companion.rules.backgammon import Position
from companion.storage.pictures import Pictures
from companion.text import Text
from hardware.recording import open_recording
from tests.app.rig import running
from tests.referee.tables import backgammon_look, die

PERSON, DIE = (255, 0, 255), (0, 255, 255)


def shows(image, colour):
    return (np.abs(image.astype(int) - colour).max(axis=2) < 50).any()


class Watched:
    """The demo's opening, with somebody at the picture's edge."""

    settled = False

    def __iter__(self):
        for frame in takewhile(lambda frame: frame.t < 6, open_recording(RECORDINGS / "reversi.mp4")):
            yield replace(
                frame, image=cv2.copyMakeBorder(frame.image, 0, 0, 0, 120, cv2.BORDER_CONSTANT, value=PERSON)
            )


@pytest.mark.parametrize("in_place", [False, True])
def test_a_die_beside_the_board_is_kept_but_not_who_sits_between_or_at_a_corner(in_place):
    image = np.full((800, 1000, 3), 90, np.uint8)
    corners = ((400, 200), (600, 400), (400, 600), (200, 400))  # it lies askew
    for place, colour in (((720, 720), DIE), ((600, 600), PERSON), ((210, 210), PERSON), ((950, 50), PERSON)):
        cv2.circle(image, place, 10, colour, -1)
    look = backgammon_look(Position.start(), [die(2.1, 0.5, 3)], corners=corners)
    kept = cropped(image, outlines_of(look), in_place=in_place)
    assert shows(kept, DIE) and not shows(kept, PERSON)
    assert (kept.shape == image.shape) == in_place


@pytest.mark.parametrize("page_on", [False, True])
def test_a_doubt_always_has_its_picture_and_no_stored_picture_shows_people(data_folder, tmp_path, page_on):
    plan = {"fast": True, "record": tmp_path, "wanted": WantedGame(Board.CAMERA), "flags": {"phone": page_on}}
    with running(source=Watched(), **plan) as rig:
        rig.until(lambda: rig.table.feed.ended)
        rig.table.session._announce([Doubt(Text("Was it so?"), at=2.0)])
    names = Pictures(data_folder).names(1)
    assert "2000.jpg" in names and (len(names) > 1) == page_on
    stored = [*data_folder.glob("pictures/1/*.jpg"), *tmp_path.glob("look-*.jpg")]
    assert len(stored) > len(names) and not any(shows(cv2.imread(str(path)), PERSON) for path in stored)
