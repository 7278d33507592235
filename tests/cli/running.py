import json
import subprocess
import sys
from typing import NamedTuple

from companion.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def events(self, kind):
        return [line for line in self.lines if line["event"] == kind]


def runner(capsys):
    def companion(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit:
            status = exit.code
        return Result(status, *capsys.readouterr())

    return companion


def started(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
