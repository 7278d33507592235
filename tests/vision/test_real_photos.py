"""Other people's boards, photographed by other people. Each is read with no hint of its game."""

import json
from collections import Counter

import cv2
import pytest

from tests.vision.tables import turns
from vision.evidence import CLEAR
from vision.reader import NoBoard, read


def looks(shared, name, wanted):
    folder = shared / "photos" / name
    for label in filter(wanted, json.loads((folder / "labels.json").read_text())):
        try:
            yield label, read(cv2.imread(str(folder / label["file"])))
        except NoBoard:
            yield label, None


def agrees(rows, label):
    """A label has `?` where a hand hides the square."""
    squares = "".join(label)
    return any(
        all(want in ("?", got) for got, want in zip("".join(turned), squares, strict=True))
        for turned in turns(rows)
    )


def test_every_varied_reversi_board_is_read_and_a_hidden_one_is_not_sure(shared):
    readable, wrong = 0, []
    for label, look in looks(shared, "reversi", lambda label: "nfproc" not in label["file"]):
        if label["board"]:
            readable += 1
            wrong += [] if look and agrees(look.rows, label["board"]) else [label["file"]]
        if not label["board"] or "?" in "".join(label["board"]):
            assert not (look and look.sure), label["file"]
    assert (readable, wrong) == (11, [])


@pytest.mark.parametrize(
    ("name", "least_boards", "least_rolls", "least_cubes"),
    [("backgammon", 17, 12, 8), ("backgammon-hard", 12, 6, 4), ("backgammon-home", 5, 1, 0)],
)
def test_backgammon_boards_are_read_and_none_is_sure_but_wrong(
    shared, name, least_boards, least_rolls, least_cubes
):
    boards = rolls = cubes = 0
    for label, look in looks(
        shared, name, lambda label: name != "backgammon" or "paper-board" not in label["tags"]
    ):
        points = label["top"] and label["top"] + label["bottom"]
        if look and points:
            dice = sorted(die.face for die in look.dice if die.face and die.chance >= CLEAR)
            assert label["dice"] is None or not Counter(dice) - Counter(label["dice"]), label["file"]
            rolls += bool(dice) and dice == label["dice"]
            cubes += bool(look.cube and look.cube.value) and look.cube.value == label.get("cube")
        if look and points and look.counts in (points, points[::-1]) and look.on_bar == label["bar"]:
            boards += 1
        else:
            assert not (look and look.sure), label["file"]
    assert boards >= least_boards
    assert rolls >= least_rolls
    assert cubes >= least_cubes


def test_a_wooden_reversi_board_with_faint_lines_is_read(shared):
    ((label, look),) = looks(shared, "reversi-hard", lambda label: "faint-lines" in label["tags"])
    assert agrees(look.rows, label["board"])


def test_glossy_black_discs_under_a_lamp_are_black(shared):
    read_ones = list(looks(shared, "reversi-hard", lambda label: "glossy-discs" in label["tags"]))
    assert [look.rows in turns(label["board"]) for label, look in read_ones] == [True, True]
