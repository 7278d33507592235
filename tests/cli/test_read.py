import cv2
import numpy as np
import pytest

from companion.cli.diagrams import backgammon_diagram
from companion.cli.read import _position
from companion.rules.backgammon import Variant
from tests.app.stills import folder_of, stills, truth

START = "4HPwATDgc/ABMA"


@pytest.fixture
def photos(tmp_path):
    blank = np.full((480, 640, 3), 128, np.uint8)
    folder_of([stills()[0], blank], tmp_path / "bilder æøå")
    return sorted((tmp_path / "bilder æøå").iterdir())


def test_each_photo_is_answered_in_order(companion, photos, tmp_path):
    result = companion("read", tmp_path / "absent.jpg", *photos, "--json")
    absent, board, blank = result.lines
    assert result.status == 1
    assert absent == {
        "file": str(tmp_path / "absent.jpg"),
        "game": None,
        "sure": False,
        "reason": absent["reason"],
    }
    assert (board["game"], board["sure"], len(board["corners"])) == ("reversi", True, 4)
    assert sorted("".join(board["board"])) == sorted("." * 60 + "BBWW")
    assert blank["game"] is None and blank["reason"].startswith("No board found: ")


def test_a_photo_with_no_board_is_an_answer_and_no_error(companion, photos):
    result = companion("read", *photos)
    assert (result.status, result.err) == (0, "")
    assert "Black 2, White 2" in result.out and "No board found" in result.out


def test_annotating_overwrites_no_photo(companion, photos):
    before = photos[0].read_bytes()
    lines = companion("read", photos[0], photos[0], "--annotate", photos[0].parent, "--json").lines
    assert len({line["annotated"] for line in lines}) == 2
    assert photos[0].read_bytes() == before


def test_corners_are_in_the_pixels_of_a_photo_that_is_decoded_smaller(companion, photos, tmp_path):
    cv2.imwrite(str(large := tmp_path / "large.jpg"), cv2.resize(stills()[0], None, fx=5, fy=5))
    small, large = (np.array(line["corners"]) for line in companion("read", photos[0], large, "--json").lines)
    assert np.abs(large / 5 - small).max() < 5


def test_the_position_id_needs_the_start_position_or_the_direction(companion, tmp_path):
    folder = folder_of(stills("backgammon")[:2], tmp_path / "match")
    first = truth("demo-backgammon")["moves"][0]
    start, later = companion("read", f"{folder}/0.jpg", f"{folder}/1.jpg", "--json").lines
    assert (start["position_id"], "position_id" in later) == (START, False)
    top = start["top"].count(2)  # White's two back checkers are across from White's home
    home = (
        f"{'bottom' if top else 'top'}-{'right' if 2 in (start['top'][-1], start['bottom'][-1]) else 'left'}"
    )
    (given,) = companion("read", f"{folder}/1.jpg", "--home", home, "--turn", first["player"], "--json").lines
    assert given["position_id"] == first["position_id"]


def test_a_diagram_shows_piles_the_bar_and_what_is_unclear():
    points = [7, -2, None, *[0] * 20, -1]
    assert backgammon_diagram(points, [1, 0]).splitlines() == [
        "  +-------------------+---+-------------------+",
        "  | W  B  ?  .  .  .  |   | .  .  .  .  .  .  |",
        "  | W  B              |   |                   |",
        "  | W                 |   |                   |",
        "  | W                 |   |                   |",
        "  | 7                 | 1W|                   |",
        *["  |                   |   |                   |"] * 5,
        "  | .  .  .  .  .  .  |   | .  .  .  .  .  B  |",
        "  +-------------------+---+-------------------+",
    ]


def test_nackgammons_start_tells_its_own_direction():
    top = [4, 0, 0, 0, -3, 0, -4, 0, 0, 0, 2, 2]
    assert _position([*top, *(-count for count in top), 0, 0], None) == Variant.NACKGAMMON.start
