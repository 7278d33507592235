import pytest

from companion.formats.files import read, read_file, write
from companion.formats.text import RecordError
from companion.rules.player import Player
from tests.formats.random_records import reversi_record
from tests.formats.reading import doubts, outline

SHORTEST = "e6f4e3f6g5d6e7f5c5"  # Black wipes White out
WITH_A_PASS = "d3c3b3b2f5a3a1c1"  # then Black cannot move


def transcripts(text):
    """Each game's transcript, or its error."""
    return [str(game) if isinstance(game, RecordError) else write(game).strip() for game in read(text)]


def test_tournament_games_replay_to_their_scores(shared):
    path = shared / "conformance/reversi-games.txt"
    scores = ["{1}-{0}".format(*game.score) for game in read_file(path)]
    assert scores == [line.split()[1] for line in path.read_text().splitlines()]
    assert len(scores) == 500


@pytest.mark.parametrize(
    "text",
    [
        "F5D6C3D3C4",
        "f5 d6 c3 d3 c4\n\n",
        "f5, d6, c3, d3, c4.",
        "f5-d6-c3-d3-c4",
        "1. f5 2. d6 3. c3 4. d3 5. c4",
        "1.f5 d6 2.c3 d3 3.c4 *",
        "1) f5\td6\n2) c3\td3\n3) c4",
        "f5\nd6\nc3\nd3\nc4",
        "f5 d6\nc3 d3\nc4",
        "f5d6c3\nd3c4",
        "Club night, 3 May 2025\nf5d6c3d3c4",
        "A1 final: Åse - Per\n\nf5d6c3d3c4 # the Tiger",
        "Othello 2025\n=====\nMoves: f5d6c3d3c4 (6-3)",
        "Black passes the exam\nf5d6c3d3c4",
        '[Event "f5 open"]\n[Result "6-3"]\n1. F5 D6 {diagonal?}\n2. C3 D3\n3. C4',
        "Black f5, White d6, Black c3, White d3, Black c4",
        "B:f5 W:d6 B:c3 W:d3 B:c4",
        '"f5d6c3d3c4";',
        "Ｆ５　Ｄ６、Ｃ３Ｄ３Ｃ４",
        "f5d6c3d3c4 −12.00",
        "f5 → d6 → c3 → d3 → c4",
        "Ann - Bo f5d6c3d3c4",
        "https://example.org/game?moves=f5d6c3d3c4",
        "No,Black,White\n1,f5,d6\n2,c3,d3\n3,c4,",
    ],
)
def test_a_game_is_read_as_people_type_it(text):
    assert transcripts(text) == ["f5d6c3d3c4"]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("f5d6c3d3c4 +52", "+52"),
        ("+f5-d6+c3-d3+c4: +12 10", "+12"),
        ("2025-01-02,Ann,Bo,f5d6c3d3c4,33-31", "33-31"),
    ],
)
def test_a_score_that_the_moves_do_not_reach_is_named(text, score):
    doubt = f"the score '{score}' does not fit the moves, which end Black 6, White 3"
    assert transcripts(text) == [f"f5d6c3d3c4\n# Doubt, after move 5: {doubt}"]


@pytest.mark.parametrize("word", ["", "pass", " PASS ", "PA", "ps", " -- ", " (pass) ", "\npass\n", "\n--\n"])
def test_a_forced_pass_may_be_written_or_not(word):
    (game,) = read(f"{WITH_A_PASS}{word}e3")
    assert [line.entry.player for line in game.lines[-2:]] == [Player.WHITE, Player.WHITE]


def test_each_line_may_hold_a_game():
    assert transcripts(f"{SHORTEST}\nf5d6c3\nd3c5\nf5f6") == [SHORTEST, "f5d6c3", "d3c5", "f5f6"]
    assert transcripts("Game 1\n1. f5 d6\n2. c3\nGame 2\n1. d3 c5") == ["f5d6c3", "d3c5"]
    assert transcripts("f5 d6 c3\n\nd3") == ["f5d6c3", "d3"]
    assert transcripts("1. f5d6c3\n2. f5f6e6") == ["f5d6c3", "f5f6e6"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("f5d6a1", "line 1: move 3, a1 by Black, is illegal: it touches none of the opponent's discs"),
        (
            "Title\n1. f5 d6\n2. f5 c3\n3. c4 d3",
            "line 3: move 3, f5 by Black, is illegal: the square is taken",
        ),
        ("f5e6", "line 1: move 2, e6 by White, is illegal: it captures nothing"),
        ("f5 pass c3", "line 1: move 2, pass by White, is illegal: a player who can move may not pass"),
        (SHORTEST + "a1", "line 1: move 10, a1 by White, is illegal: the game is over"),
        ("f5d6z9", "line 1: move 3, z9 by Black, is illegal: 'z9' is not a square of the 8x8 board"),
        ("f5d6c3d", "line 1: cannot read 'd'"),
        ("f5d6 oops c3", "line 1: cannot read 'oops c3'"),
    ],
)
def test_a_bad_game_names_the_line_the_move_and_the_reason(text, error):
    assert transcripts(text) == [error]


@pytest.mark.parametrize("ending", ["c4 and then the bus came", "c4 (Paul left)", "c4 White passes out"])
def test_words_after_the_last_move_do_not_cost_it(ending):
    for gap in (" ", "\n"):
        (game,) = read(f"f5 d6 c3 d3{gap}{ending}")
        assert game.moves == 5
        assert "passed over" in doubts(game)[0]


def test_an_illegal_last_move_before_words_is_an_error_and_not_a_title():
    assert "a1 by White, is illegal" in transcripts("f5 d6 c3\na1 and White resigned")[-1]


def test_a_wrapped_line_goes_on_even_where_it_could_begin_a_game():
    assert transcripts("1. f5 d6 2. c5 f4 3. e3 c6\n4. d3 f6 5. e6 d7") == ["f5d6c5f4e3c6d3f6e6d7"]


@pytest.mark.parametrize("words", ["White resigned", "Black lost on time"])
def test_a_forfeit_is_kept(words):
    assert transcripts(f"f5d6c3 and {words}") == transcripts(f"f5d6c3 # {words}") == [f"f5d6c3 # {words}"]


def test_a_game_from_the_mirrored_start_is_read():
    mirrored = "c5e6f5c4d3f6e3c6d6e7"
    (game,) = read(mirrored)
    (usual,) = read(mirrored.translate(str.maketrans("abcdefgh", "hgfedcba")))
    assert game.state.position.rows == tuple(row[::-1] for row in usual.state.position.rows)


def test_one_bad_game_does_not_lose_the_others():
    first, second, third = transcripts("f5d6c3\na1d6c3\nf5f6e6")
    assert (first, second[:18], third) == ("f5d6c3", "line 2: move 1, a1", "f5f6e6")


def test_prose_is_not_a_game():
    assert "no game record" in transcripts("Dear diary,\nwe had a pass at the A1 road.")[0]


def test_a_missed_flip_that_stood_is_written_in_brackets():
    (game,) = read("f5[W:d6 d5=B]c3")
    assert game.lines[2].stood and game.lines[2].after.position.rows[4] == "...BBB.."
    assert write(game) == "f5[W:d6 d5=B]c3\n"


def test_export_then_import_is_the_identity():
    records = [reversi_record(seed) for seed in range(60)]
    assert list(map(outline, read("".join(map(write, records))))) == list(map(outline, records))


def test_a_hex_dump_gets_one_error_not_thousands():
    (error,) = transcripts("a1 b2 c3 d4\n\n" * 5000)
    assert error.startswith("this is no game record (line 1: ")


def test_an_endless_game_is_refused():
    assert "1000 moves and edits at most" in transcripts("f5\n" + "2. [next=W]\n" * 1001)[0]
