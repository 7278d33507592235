"""Events as they happen: JSON Lines, or a running commentary for people."""

import sys
from collections.abc import Sequence

from companion.cli.diagrams import reversi_diagram
from companion.cli.output import print_json, printable
from companion.game.codec import to_json
from companion.game.events import ClockMark, Event, GameOver
from companion.game.narration import narrate
from companion.referee.referee import Referee
from companion.referee.view import ReversiView

LOOPBACK = ("http://127.", "http://localhost:", "http://[::1]")  # which no phone can open


class Commentary:
    def __init__(self, *, as_json: bool, photos: bool = False) -> None:
        self._as_json, self._photos = as_json, photos

    def listening(self, url: str, watch: str) -> None:
        if self._as_json:
            print_json({"event": "listening", "url": url, "watch": watch})
        else:
            print(f"Your page:      {url}\nFor spectators: {watch}", flush=True)
            if sys.stdout.isatty() and not url.startswith(LOOPBACK):
                import segno

                segno.make_qr(url, error="l").terminal(border=2, compact=True)

    def tell(self, events: Sequence[Event], referee: Referee) -> None:
        for event in events:
            if isinstance(event, ClockMark):
                continue
            if self._as_json:
                print_json(to_json(event))
            elif line := narrate(event, referee.options):
                print(f"{self._when(event.t)}  {printable(str(line))}", flush=True)
                if isinstance(event, GameOver) and isinstance(view := referee.view, ReversiView):
                    print(reversi_diagram(view.position.rows), flush=True)

    def _when(self, t: float) -> str:
        return f"photo {int(t) + 1:>3}" if self._photos else f"{int(t) // 60:>3}:{int(t) % 60:02}"
