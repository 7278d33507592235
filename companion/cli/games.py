"""`companion games`: the stored games and matches, oldest first."""

import json
from argparse import ArgumentParser, Namespace

from companion.app.games import Games
from companion.app.store import Store
from companion.cli.output import printable
from companion.rules.player import Player
from companion.settings import data_folder
from companion.storage.summaries import Summary


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a game")


def run(options: Namespace) -> int:
    games = Games(Store(data_folder())).summaries()
    if options.json:
        print("".join(json.dumps(_as_json(game)) + "\n" for game in games), end="")
    elif games:
        print(f"{'ID':>5}  {'Stored':16}  {'Game':10}  {'Moves':>5}  Result")
        print("\n".join(map(_as_text, games)))
    else:
        print("No games are stored yet. Play one with `companion play`, or `companion import` a file.")
    return 0


def _as_json(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "game": game.game,
        "moves": game.moves,
        "finished": game.finished,
        "started": game.started,
        "date": game.date or None,
        "names": game.written_names,
        "players": game.names,
        "score": game.score,
        "on_time": game.on_time,
    }


def _as_text(game: Summary) -> str:
    white, black = printable(game.names[0] or "White"), printable(game.names[1] or "Black")
    result = f"{white} {game.score[0]}, {black} {game.score[1]}" if game.score else f"{white} and {black}"
    when = game.started[:16].replace("T", " ")
    state = "" if game.finished else " (unfinished)"
    if game.on_time:
        state = f" ({white if game.winner is Player.WHITE else black} won on time)"
    return f"{game.id:>5}  {when}  {game.game:10}  {game.moves:>5}  {result}{state}"
