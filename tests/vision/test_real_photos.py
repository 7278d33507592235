"""Other people's boards, photographed by other people."""

import json
from collections import Counter

import cv2
import pytest

from tests.vision.tables import turns
from vision.evidence import CLEAR
from vision.reader import NoBoard, read


def looks(shared, name, wanted):
    folder, game = shared / "photos" / name, name.removesuffix("-hard")
    for label in filter(wanted, json.loads((folder / "labels.json").read_text())):
        try:
            yield label, read(cv2.imread(str(folder / label["file"])), game)
        except NoBoard:
            yield label, None


def test_varied_reversi_boards_are_read_and_none_is_sure_but_wrong(shared):
    right = 0
    for label, look in looks(shared, "reversi", lambda label: "nfproc" not in label["file"]):
        if (
            look
            and label["board"]
            and "?" not in "".join(label["board"])
            and look.rows in turns(label["board"])
        ):
            right += 1
        else:
            assert not (look and look.sure), label["file"]
    assert right >= 9


@pytest.mark.parametrize(("name", "least"), [("backgammon", (17, 11, 7)), ("backgammon-hard", (11, 6, 3))])
def test_backgammon_boards_are_read_and_none_is_sure_but_wrong(shared, name, least):
    right = rolls = cubes = 0
    for label, look in looks(shared, name, lambda label: "paper-board" not in label["tags"]):
        points = label["top"] and label["top"] + label["bottom"]
        if look and points:
            dice = sorted(die.face for die in look.dice if die.face and die.chance >= CLEAR)
            assert label["dice"] is None or not Counter(dice) - Counter(label["dice"]), label["file"]
            rolls += bool(dice) and dice == label["dice"]
            cubes += bool(look.cube and look.cube.value) and look.cube.value == label.get("cube")
        if look and points and look.counts in (points, points[::-1]) and look.on_bar == label["bar"]:
            right += 1
        else:
            assert not (look and look.sure), label["file"]
    assert tuple(map(min, (right, rolls, cubes), least)) == least


def test_glossy_black_discs_under_a_lamp_are_black(shared):
    read_ones = list(looks(shared, "reversi-hard", lambda label: "glossy-discs" in label["tags"]))
    assert [look.rows in turns(label["board"]) for label, look in read_ones] == [True, True]
