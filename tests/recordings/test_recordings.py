"""Rendered films against their truth. `python -m tools.games recordings` makes them."""

import json
from pathlib import Path

import pytest

from companion.cli import main
from companion.formats.files import read_file
from tools.games.judge import judge

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["demo-reversi", "demo-backgammon", "reversi-6x6", "backgammon-tie"])
def test_every_move_and_slip_is_followed_and_the_record_is_written(name, tmp_path, capsys):
    truth = json.loads((HERE / f"{name}.json").read_text())
    assert truth["faults"]
    assert main(["transcribe", str(HERE / truth["source"]), "--json", "-o", str(tmp_path / "game.txt")]) == 0
    verdict = judge(truth, [json.loads(line) for line in capsys.readouterr().out.splitlines()])
    assert verdict.failures == []
    assert sorted(verdict.delays)[int(len(verdict.delays) * 0.95)] <= 0.6
    (record,) = read_file(tmp_path / "game.txt")
    assert record.finished and record.game == truth["game"]
