import pytest

from companion.cli import COMMANDS, games, main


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
        "transcribe a.mp4 --mode loud",
    ],
)
def test_wrong_usage_is_status_2(companion, line):
    result = companion(*line.split())
    assert (result.status, result.out) == (2, "")
    assert result.err


def test_even_a_fault_in_the_program_is_one_line(monkeypatch, capsys):
    monkeypatch.delenv("COMPANION_DEBUG", raising=False)
    monkeypatch.setattr(games, "run", lambda options: 1 / 0)
    assert main(["games"]) == 1
    assert capsys.readouterr().err.startswith("companion: a fault in the program: ZeroDivisionError")
