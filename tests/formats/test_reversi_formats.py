import json
import re
import struct

import pytest

from companion.formats.dates import read_date
from companion.formats.files import read, read_file, write
from companion.formats.text import RecordError
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.rules.reversi import Variant
from tests.formats.random_records import reversi_record
from tests.formats.reading import doubts, from_first_move, headed, one, outline

MOVES = "d3c3b3b2f5a3a1c1e3"  # Black passes before e3
START = "-------- -------- -------- ---O*--- ---*O--- -------- -------- --------"
CORNERS = "X--------------------------OX------XO--------------------------X"
QUEST_MOVES = [{"t": 9, "m": move} for move in ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "-", "e3"]]
QUEST = {
    "created": "2025-03-04T12:05:00.000Z",
    "gtype": "reversi",
    "players": [{"id": "ann", "name": "Ann"}, {"id": "Bjørn"}],
    "position": {"moves": QUEST_MOVES},
}
SAME_GAME = {
    "ggf": f"(;GM[Othello]PC[GGS/os]DT[2025.03.04_13:24:03.MST]PB[Ann]PW[Bjørn]TI[05:00//02:00]TY[8]RE[?]\n"
    f"BO[8 {START} *]B[d3//0.01]W[C3/-1.5/2]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA]W[e3];)",
    "ggs archive": "1 (;GM[othello]DT[1741089600]PB[Ann]PW[Bjørn]"
    "B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]W[e3];)",
    "edax sgf": "(;FF[4]GM[2]DT[2025-03-04]PB[Ann]PW[Bjørn]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]"
    "B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[PA];W[e3];)",
    "lettered sgf": "(;GM[2]DT[2025-03-04]PB[Ann]PW[Bjørn]\n;B[dc]C[a (b) \\]];W[cc];B[bc];W[bb]"
    "(;B[fe];W[ac];B[aa];W[ca];B[];W[ec])(;B[ba]))",
    "pgn": '[Event "A1"]\n[Date "2025.03.04"]\n[Black "Ann"]\n[White "Bjørn"]\n[Result "*"]\n\n'
    "1. D3 C3 {not\nc5} 2. b3 $1 (2. c4 (2. f5) e3) b2 ; better a1\n3. f5 a3 4. a1 c1\n5. pass e3 *",
    "quest": json.dumps(QUEST),
    "csv": f"Club night\n\nid,Date,Black,White,Moves,Transcript,Note\n"
    f'A1,2025-03-04,Ann,Bjørn,9,{MOVES},"a1, oops"',
    "semicolons": f"Trekk;Hvit;Svart;Dato\n{MOVES.upper()};Bjørn;Ann;04.03.2025\n;;;",
    "a move a cell": "black_name\twhite_name\tdate\t1\t2\n"
    "Ann\tBjørn\t2025/3/4\td3\tc3\tb3\tb2\tf5\ta3\ta1\tc1\te3",
}


@pytest.mark.parametrize("text", SAME_GAME.values(), ids=SAME_GAME)
def test_every_format_gives_the_moves_the_names_and_the_date(text):
    record = one(text)
    assert headed(record, event="").events == headed(one(MOVES), ("Bjørn", "Ann"), "2025-03-04").events


@pytest.mark.parametrize(
    "text",
    [
        f"{CORNERS} X;F5D6",
        f"{CORNERS}X f5 d6",
        f"{CORNERS.replace('X', '*')} *\n1. f5 d6",
        f"{CORNERS.replace('X', 'b').replace('O', 'w').replace('-', '.')} Black to move: f5d6",
        f"{CORNERS} f5d6",
        "  a b c d e f g h\n"
        + "".join(f"{row + 1} {' '.join(CORNERS[row * 8 : row * 8 + 8])} {row + 1}\n" for row in range(8))
        + "Black to move\nf5 d6",
        '[FEN "7p/8/8/3pP3/3Pp3/8/8/p7 b - - 0 1"]\n1. f5 d6 *',
        f'[SetUp "1"]\n[FEN "{CORNERS} X"]\n1. f5 d6 *',
        f"(;GM[Othello]BO[8 {CORNERS.replace('X', '*')} *]B[F5]W[D6];)",
        "(;GM[2]AB[aa][hh];B[fe];W[df])",
        json.dumps({"position": {"startPos": f"{CORNERS}X", "moves": [{"m": "f5"}, {"m": "d6"}]}}),
        f"Start position,Moves\n{CORNERS} X,f5d6",
    ],
)
def test_a_set_up_is_never_dropped(text):
    assert write(one(text)) == "[a1=B h8=B]f5d6\n"


def test_the_scores_after_a_test_position_are_not_its_moves(shared):
    records = list(read_file(shared / "conformance/reversi-endgames.obf"))
    assert [record.moves for record in records] == [0] * 79
    assert (records[7].state.turn, records[7].state.position.empties) == (Player.WHITE, 15)


def test_a_diagram_of_the_last_position_is_no_game_of_its_own():
    diagram = str(one(MOVES).state.position)
    assert one(f"{MOVES}\n\n{diagram}").events == one(f"{diagram}\n\n{MOVES}").events == one(MOVES).events


def test_a_board_with_a_square_missing_is_an_error():
    assert "not 63" in str(*read(f"{CORNERS[:-1]};f5d6"))


@pytest.mark.parametrize(
    ("text", "forfeit"),
    [
        ("(;GM[Othello]RE[+64.000:r]B[f5];)", (Player.BLACK, Ending.RESIGNED)),
        ("(;GM[Othello]RE[-2.000:t]B[f5];)", (Player.WHITE, Ending.TIME)),
        ("(;GM[2]RE[W+Resign];B[f5])", (Player.WHITE, Ending.RESIGNED)),
        ('{"position": {"moves": [{"m": "f5"}, {"s": "LOSE:TIMEUP"}]}}', (Player.BLACK, Ending.TIME)),
    ],
)
def test_a_forfeit_finishes_the_game_and_survives_every_export(text, forfeit):
    record = one(text)
    assert record.finished
    results = [one(write(record, format)).state.result for format in ("transcript", "ggf", "pgn")]
    assert {(result.winner, result.ending) for result in results} == {forfeit}


def test_ggf_gives_the_variant():
    assert one("(;GM[Othello]TY[s10a]W[f4];)").state.position.variant == Variant(10, True, Player.WHITE)


def test_a_move_of_the_wrong_colour_is_doubted():
    assert "written as Black's" in doubts(one("(;GM[2];B[f5];B[d6])"))[0]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (SAME_GAME["ggf"], SAME_GAME["ggf"].replace("B[b3]", "B[h8]")),
        (SAME_GAME["ggf"], SAME_GAME["ggf"][:-9]),
        (SAME_GAME["ggf"], SAME_GAME["ggf"][:-2]),
        (SAME_GAME["pgn"], SAME_GAME["pgn"].replace("f5 a3", "f5 ???a")),
        (SAME_GAME["quest"], SAME_GAME["quest"].replace("b3", "b9")),
    ],
)
def test_one_bad_game_does_not_lose_the_others(good, bad):
    first, error, third = read(f"{good}\n{bad}\n{good}")
    assert first.events == third.events == one(good).events
    assert isinstance(error, RecordError)


def test_wthor_takes_its_names_from_the_list_beside_it(tmp_path):
    def header(games, names):
        return struct.pack("<4BIHH4B", 20, 25, 12, 1, games, names, 2024, 8, 0, 22, 0)

    moves = bytes(
        10 * int(row) + ord(column) - 96 for column, row in zip(MOVES[::2], MOVES[1::2], strict=True)
    )
    game = struct.pack("<3H2B60s", 0, 2, 1, 32, 32, moves)
    (path := tmp_path / "WTH_2024.wtb").write_bytes(header(3, 0) + game * 2 + game[:9])
    (tmp_path / "WTHOR.JOU").write_bytes(header(0, 3) + struct.pack("20s20s20s", b"???", b"Bj\xf8rn", b"Ann"))
    first, second, error = read_file(path)
    assert outline(first) == outline(second) == outline(headed(one(MOVES), ("Bjørn", "Ann"), "2024"))
    assert "cut off after 2 of its 3 games" in str(error)


@pytest.mark.parametrize("format", ["ggf", "pgn"])
def test_tournament_games_come_back_from_an_export(shared, format):
    lines = (shared / "conformance/reversi-games.txt").read_text().splitlines()[:40]
    records = [headed(one(line), ('Å "B" (c)', "Per; {1}"), "2024-05") for line in lines]
    again = read("".join(write(record, format) for record in records))
    assert [record.events for record in again] == [record.events for record in records]


@pytest.mark.parametrize("format", ["ggf", "pgn"])
def test_the_parts_round_a_slip_that_stood_are_read_as_one_game(format):
    for seed in range(20):
        record = reversi_record(seed)
        assert from_first_move(one(write(record, format))) == from_first_move(record), seed


@pytest.mark.parametrize("format", ["ggf", "pgn"])
def test_a_program_that_does_not_join_the_parts_gets_every_legal_move(format):
    def boards(*records):
        lines = [line for record in records for line in record.lines]
        return [line.after.position.rows for line in lines if line.entry.move and not line.stood]

    for seed in range(20):
        record = reversi_record(seed)
        parts = list(read(re.sub(r"XC\[.*?\]|\[Continues .*\n", "", write(record, format))))
        assert boards(*parts) == boards(record)
        assert parts[-1].state.position.rows == record.state.position.rows


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2024.??.??", "2024"),
        ("2024.5.??", "2024-05"),
        ("01/02/2024", "2024"),
        ("14/02/2024", "2024-02-14"),
        ("2/14/2024", "2024-02-14"),
        ("????.??.??", ""),
        ("0.0.0", ""),
        ("2024.05.00", "2024-05"),
        ("1 May 2024", "2024-05-01"),
        ("Wednesday, May 1st, 2024", "2024-05-01"),
        ("1. mai 2024", "2024-05-01"),
        ("desember 2024", "2024-12"),
        ("2024年5月1日", "2024-05-01"),
        ("13/05/24", "2024-05-13"),
        ("02.05.2024 19:30", "2024-05-02"),
        ("2024-05-02,03", "2024-05-02"),
        ("2024-05-02 19:30:00.25 +02:00", "2024-05-02"),
        ("20240502", "2024-05-02"),
        ("24-05-01", ""),
        ("1 May", ""),
    ],
)
def test_only_the_certain_part_of_a_date_is_kept(text, date):
    assert read_date(text).iso == date
