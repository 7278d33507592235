import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.analysis.cache import AnalysisCache
from companion.analysis.progress import progress_of
from companion.cli import main
from companion.errors import CompanionError
from companion.game import events as e
from companion.game.options import Options
from companion.rules.player import Player
from companion.storage import database
from companion.storage.log import Log
from companion.storage.roster import Standing
from tests.storage.test_released import RELEASED, format_of

WHITE, BLACK = Player.WHITE, Player.BLACK


def game(white, black, winner=WHITE, **options):
    start = e.Start("reversi", Options(white_name=white, black_name=black, **options))
    return [start, e.GameOver(winner, black=24, white=40, score=(40, 24))]


def roster_of(log):
    return {person.name: person.games for person in log.roster.people()}


@pytest.mark.parametrize("write", [False, True])
def test_the_names_in_a_released_folder_become_players(data_folder, write):
    shutil.copytree(RELEASED[1], data_folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(data_folder / database.FILE)) as connection, connection:
        # That release let the companion play under whatever name its side had.
        connection.execute("UPDATE games SET white = 'Åse', black = ' ÅSE ' WHERE id = 4")
        connection.execute(
            "UPDATE events SET event = json_set(event, '$.options.companion', 'white', "
            "'$.options.white_name', 'Åse', '$.options.black_name', ' ÅSE ') "
            "WHERE (game, number) = (4, 0)"
        )
    with Log(data_folder, write=write) as log:
        assert roster_of(log) == {"Bjørn": 2, "Åse": 3}  # and game 1's "white" and "black" are nobody
        against_companion, against_bjorn = progress_of(
            log.roster.find("åse").id, log, AnalysisCache(None)
        ).games
    assert (against_companion.opponent, against_companion.score, against_companion.result) == (
        None,
        (19, 45),
        -1,
    )
    assert (against_bjorn.opponent.name, against_bjorn.result) == ("Bjørn", None)
    assert format_of(data_folder) == (3 if write else 1)


def test_a_game_belongs_to_its_people_through_renaming_and_deleting():
    with Log(None) as log:
        (id,) = log.add([events := game("Ada", "Bo")])
        log.append(id, [*events, e.OptionsChanged(Options(white_name="Ada", black_name="Cy"))], 2)
        assert roster_of(log) == {"Ada": 1, "Bo": 0, "Cy": 1}
        log.roster.remove(log.roster.find("Bo").id)
        log.delete(id)
        assert roster_of(log) == {"Ada": 0, "Cy": 0}


def test_two_spellings_merge_with_all_that_is_theirs():
    with Log(None) as log:
        log.add([game("Bjørn", "Ada"), game("Ada", "Bjorn")])
        roster = log.roster
        kept, other = roster.find("Bjørn").id, roster.find("Bjorn").id
        roster.keep_preferences(kept, {"lessons_done": ["a"], "level": 2})
        roster.keep_preferences(other, {"lessons_done": ["b"], "level": 4, "help": "hints"})
        roster.note_attempt(other, "puzzle", True, 5.0)
        roster.merge(kept, other)
        log.add([game("bjorn", "Ada")])
        assert roster_of(log) == {"Ada": 3, "Bjørn": 3}
        assert roster.preferences(kept) == {"lessons_done": ["a", "b"], "level": 2, "help": "hints"}
        for right, streak in ((True, 2), (False, 0)):
            roster.note_attempt(kept, "puzzle", right, 6.0)
            assert roster.standings(kept) == {"puzzle": Standing(streak, 6.0)}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda roster: roster.merge(1, 2), "played each other"),
        (lambda roster: roster.merge(1, 1), "two different"),
        (lambda roster: roster.merge(1, 0), "two different"),
        (lambda roster: roster.merge(1, 99), "no such player"),
        (lambda roster: roster.rename(1, " BO"), "already"),
        (lambda roster: roster.rename(1, "  "), "1 to 60"),
        (lambda roster: roster.remove(1), "no stored games"),
    ],
)
def test_what_would_lose_something_is_refused(edit, cause):
    with Log(None) as log:
        log.add([game("Ada", "Bo")])
        with pytest.raises(CompanionError, match=cause):
            edit(log.roster)
        assert roster_of(log) == {"Ada": 1, "Bo": 1}


def test_the_command_shows_results_head_to_head_and_ratings(data_folder, tmp_path, capsys):
    def players(*arguments):
        capsys.readouterr()
        assert main(["players", *arguments, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    with Log(data_folder, write=True) as log:
        # In Reverse Reversi the winner has the lower score.
        log.add(
            [
                game("Ada", "Bo"),
                game("Bo", "Ada", BLACK, reverse=True),
                game("Ada", "", None, companion=BLACK),
            ]
        )
    (path := tmp_path / "m.mat").write_text(
        "1 point match\n\n Game 1\n ada : 0                        Bo : 0\n"
        "  1) 31: 24/23 6/3              42: 8/4 6/4\n                                  Wins 1 point\n"
    )
    assert main(["import", str(path)]) == 0
    (ada,) = players("ADA", "--rename", "Ada L", "--analyse")
    assert [each["name"] for each in players()] == ["Bo", "Ada L"]
    assert ada["reversi"]["rivals"] == [
        {"name": "Bo", "won": 2, "drawn": 0, "lost": 0},
        {"name": None, "won": 0, "drawn": 1, "lost": 0},
    ]
    assert ada["backgammon"]["lost"] == 1 and ada["backgammon"]["ratings"][0]["value"] > 50
    assert (ada["puzzles"], ada["unanalysed"]) == ({"due": 1, "solved": 0}, [])
    assert main(["players", "Ada"]) == 0 and "Bo: 2 won, 0 lost" in capsys.readouterr().out
    assert (main(["players", "Cy"]), main(["players", "--merge", "Bo"])) == (1, 2)
