"""Tries a release as the box will use it. The installer runs this before it switches to one.

A library can install cleanly and still die as it loads, so each part is really run.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import urllib.request
from importlib import import_module
from pathlib import Path

SECONDS = 180  # for each part, on a Pi that is busy with a game
COMPANION = (sys.executable, "-I", "-m", "companion")
LOADED_LATER = (
    "companion.web.server",
    "av",
    "chardet",
    "dateutil.parser",
    "gpiozero",
    "pillow_heif",
    "pygame",
    "segno",
)


def read_boards(folder: Path) -> None:
    import cv2

    from companion.cli.demo import RECORDINGS
    from hardware.recording import open_recording

    for game in ("reversi", "backgammon"):
        photo = folder / f"{game}.png"
        cv2.imwrite(str(photo), next(iter(open_recording(RECORDINGS / f"{game}.mp4"))).image)
        said = subprocess.check_output([*COMPANION, "read", photo, "--json"], timeout=SECONDS)
        if json.loads(said)["game"] != game:
            sys.exit(f"The networks do not find the demo's {game} board.")


def serve_page() -> None:
    command = [*COMPANION, "serve", "--listen", "127.0.0.1:0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        deadline = threading.Timer(SECONDS, server.kill)
        deadline.start()
        try:
            link = json.loads(server.stdout.readline())["url"]
            direct, cookies = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            browser = urllib.request.build_opener(direct, cookies)
            for url in (link, link.partition("?")[0] + "api/games"):
                browser.open(url, timeout=SECONDS).close()
        finally:
            deadline.cancel()
            server.terminate()


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for name in LOADED_LATER:
        import_module(name)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_DATA"] = folder  # never the real games, which this release might migrate
        read_boards(Path(folder))
        serve_page()


if __name__ == "__main__":
    main()
