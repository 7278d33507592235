import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli import COMMANDS, _parser, flags, games, main


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(companion, command):
    result = companion(command, "--help")
    assert (result.status, result.out.split()[:3]) == (0, ["usage:", "companion", command])


@pytest.mark.parametrize(
    "line",
    [
        "",
        "chess",
        "read",
        "read a.jpg --corners 1,2,3",
        "read a.jpg --corners 0,0,9,9,9,0,0,9",
        "read a.jpg --corners 0,0,9,0,9,9,nan,9",
        "export first",
        "play --fast",
        "play --source usb:one",
        "dice --length -1",
        "dice --variant 6x6",
        "transcribe a.mp4 --mode loud",
    ],
)
def test_wrong_usage_is_status_2(companion, line):
    result = companion(*line.split())
    assert (result.status, result.out) == (2, "")
    assert result.err


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("play --variant 6x6", {"variant": "6x6"}),
        ("play --variant standard", {"variant": "standard", "backgammon_variant": "standard"}),
        ("dice --variant tavla", {"backgammon_variant": "tavla"}),
        ("transcribe a.mp4 --variant nackgammon", {"backgammon_variant": "nackgammon"}),
    ],
)
def test_a_variant_is_set_for_the_game_that_has_it(line, settings):
    given = flags.given(_parser(line.split()[0]).parse_args(line.split()))
    assert given == settings and flags.name_rules(given)


def test_even_a_fault_in_the_program_is_one_line(monkeypatch, capsys):
    monkeypatch.delenv("COMPANION_DEBUG", raising=False)
    monkeypatch.setattr(games, "run", lambda options: 1 / 0)
    assert main(["games"]) == 1
    assert capsys.readouterr().err.startswith("companion: a fault in the program: ZeroDivisionError")


def test_transcribing_a_video_loads_no_library_for_photos():
    film = Path(__file__).parents[1] / "recordings" / "reversi-6x6.mp4"
    script = (
        "import sys; from companion.cli import main; main(['transcribe', sys.argv[1], '--json']);"
        "sys.exit(' '.join({'PIL', 'pillow_heif'} & set(sys.modules)) or None)"
    )
    result = subprocess.run([sys.executable, "-c", script, film], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "") and '"move"' in result.stdout
