"""Every report in this folder, as **That was wrong** saved it, is replayed.

A report alone must give the events that it gave then. Once the fault in it is mended, put the right events
beside it: `companion transcribe NAME.zip --json > NAME.jsonl`, and read them through.
"""

import json
import zipfile
from pathlib import Path

import pytest

from companion.app.reports import EVENTS
from companion.cli import main


@pytest.mark.parametrize("report", sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
def test_a_report_gives_its_events(report, capsys):
    mended = report.with_suffix(".jsonl")
    expected = (mended if mended.exists() else zipfile.Path(report, EVENTS)).read_bytes().splitlines()
    assert main(["transcribe", str(report), "--json"]) == 0
    assert expected
    assert [*map(json.loads, capsys.readouterr().out.splitlines())] == [*map(json.loads, expected)]
