"""Other people's boards, photographed by other people."""

import json

import cv2

from tests.vision.tables import turns
from vision.reader import NoBoard, read


def looks(shared, game, wanted):
    folder = shared / "photos" / game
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


def test_backgammon_boards_are_read_and_none_is_sure_but_wrong(shared):
    right = rolls = 0
    for label, look in looks(shared, "backgammon", lambda label: "paper-board" not in label["tags"]):
        points = label["top"] and label["top"] + label["bottom"]
        if look and points and look.counts in (points, points[::-1]) and look.on_bar == label["bar"]:
            right += 1
            rolls += bool(label["dice"]) and sorted(die.face or 0 for die in look.dice) == label["dice"]
        else:
            assert not (look and look.sure), label["file"]
    assert right >= 14
    assert rolls >= 6
