"""What a file says is read rightly, or else named."""

import pytest
from companion.records.reversi import Forfeit

from companion.formats.files import read, read_file, write
from companion.rules.player import Player
from tests.cli.conftest import companion  # noqa: F401
from tests.formats.test_match_files import MATCH, SGF
from tests.formats.test_reversi_formats import one

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"  # Black 13, White 0
BEGUN = "f5d6c3"
FORMS = {
    "pgn": '[Result "{result}"]\n\n{moves}',
    "csv": "Black,White,Moves,Result\nAnn,Bo,{moves},{result}",
    "ggf": "(;GM[Othello]RE[{result}]{nodes};)",
}


def stating(form, moves, result):
    nodes = "".join(f"{'BW'[at // 2 % 2]}[{moves[at : at + 2]}]" for at in range(0, len(moves), 2))
    return one(FORMS[form].format(moves=moves, nodes=nodes, result=result))


@pytest.mark.parametrize(
    ("encoding", "black", "white"),
    [
        ("cp1251", "Иван", "Пётр"),
        ("cp1253", "Γιώργος", "Νίκος"),
        ("cp1254", "Çağrı", "Işıl"),
        ("cp932", "鈴木十", "江口能"),
        ("cp1252", "Åse", "Bjørn"),
        ("cp1250", "Łukasz", "Paweł"),
    ],
)
def test_names_in_a_windows_encoding_are_read_and_the_guess_is_named(tmp_path, encoding, black, white):
    text, notes = f'[Black "{black}"]\n[White "{white}"]\n\n{BEGUN}', []
    (path := tmp_path / "game.pgn").write_bytes(text.encode(encoding))
    (record,) = read_file(path, note=notes.append)
    assert record.names == (white, black) and encoding in notes.pop()
    path.write_text(text, "utf-8")
    assert list(read_file(path, note=notes.append)) == [record] and notes == []


@pytest.mark.parametrize("padding", [b"\x1a", bytes(40)])
def test_padding_after_the_text_is_passed_over(tmp_path, padding):
    (path := tmp_path / "game.txt").write_bytes(b"f5d6c3\r\n" + padding)
    assert list(read_file(path)) == [one(BEGUN)]


def test_an_encoding_can_be_given(companion, tmp_path):  # noqa: F811
    (path := tmp_path / "game.pgn").write_bytes(f'[Black "Иван"]\n\n{BEGUN}'.encode("koi8-r"))
    assert "encoding is guessed" in companion("import", path, "--dry-run").err
    given = companion("import", path, "--dry-run", "--json", "--encoding", "koi8-r")
    assert (given.lines[0]["names"], given.err) == (["", "Иван"], "")
    review = companion("review", path, "--json", "--engine", "builtin", "--encoding", "koi8-r")
    assert review.lines[0]["players"][1]["name"] == "Иван"
    assert "not text in utf-8" in companion("import", path, "--encoding", "utf-8").err
    assert companion("import", path, "--encoding", "klingon").status == 2


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("result", ["1-0", "13-0", "64-0", "+64.000", "B+13", "Black", "*", "?"])
def test_a_result_that_fits_the_board_brings_no_doubt(form, result):
    record = stating(form, WIPE_OUT, result)
    assert (record.finished, record.forfeit, record.doubts) == (True, None, ())


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("result", ["0-1", "6-58", "40-24", "-24.000", "B+2", "1/2-1/2", "adjourned"])
def test_any_other_result_is_named_and_the_board_counts(form, result):
    record = stating(form, WIPE_OUT, result)
    assert record.forfeit is None and [repr(result) in doubt.message for doubt in record.doubts] == [True]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("result", "doubts"), [("0-1", 0), ("W+", 0), ("20-44", 1), ("-24.000", 1)])
def test_a_stated_winner_ends_an_unfinished_board(form, result, doubts):
    record = stating(form, BEGUN, result)
    assert (record.forfeit, len(record.doubts)) == (Forfeit(Player.BLACK), doubts)


def test_a_draw_on_an_unfinished_board_is_named():
    assert "is a draw" in stating("pgn", BEGUN, "1/2-1/2").doubts[0].message


@pytest.mark.parametrize("between", [" ", "\n", "\nResult: "])
@pytest.mark.parametrize(("score", "doubts"), [("13-0", 0), ("0-64", 0), ("+64", 0), ("33-31", 1), ("-2", 1)])
def test_a_transcripts_score_is_checked(between, score, doubts):
    assert len(one(f"{WIPE_OUT}{between}{score}").doubts) == doubts


def test_a_backgammon_result_without_points_counts_and_a_strange_one_is_named():
    assert one(SGF.replace("B+4R", "B+Resign")).score == (0, 2)
    assert "'adjourned'" in one(SGF.replace("B+4R", "adjourned")).doubts[0].message


def test_each_match_in_an_sgf_file_is_its_own():
    second_game = SGF.replace("[game:0]", "[game:1]").replace("[bs:0]", "[bs:4]")
    others = second_game.replace("Bjørn", "Per")
    records = list(read("\n".join([SGF, second_game, SGF, others])))
    assert [(len(record.games), record.names[1]) for record in records] == [
        (2, "Bjørn"),
        (1, "Bjørn"),
        (1, "Per"),
    ]
    assert list(read("".join(write(record, "sgf") for record in records))) == records


def test_review_says_which_of_a_files_games_it_shows_also_from_its_store(companion, tmp_path):  # noqa: F811
    (path := tmp_path / "two.txt").write_text("f5d6c3d3c4\nf5f6e6\n")
    for _again in range(2):
        for number, moves in ((1, 5), (2, 3)):
            result = companion("review", path, "--json", "--engine", "builtin", "--number", number)
            assert len(result.lines[0]["lead"]) == moves + 1 and f"record {number} of the 2" in result.err
    assert "the file has 2" in companion("review", path, "--number", 3).err


def sheet(*dates):
    return list(read("Date,Black,White,Moves\n" + "".join(f"{date},A,B,{BEGUN}\n" for date in dates)))


@pytest.mark.parametrize(("other", "date"), [("13/05/2024", "2024-05-02"), ("05/13/2024", "2024-02-05")])
def test_a_column_settles_its_own_order_of_day_and_month(other, date):
    first, second = sheet("02/05/2024", other)
    assert (first.date, second.date, first.doubts) == (date, "2024-05-13", ())


def test_a_date_that_is_open_or_not_understood_is_named():
    open_, strange = sheet("02/05/2024", "last week")
    assert open_.date == "2024" and "2024-02-05 or 2024-05-02" in open_.doubts[0].message
    assert strange.date == "" and "'last week'" in strange.doubts[0].message
    assert "'soon'" in one('; [EventDate "soon"]\n' + MATCH).doubts[0].message


def test_a_column_that_is_not_understood_is_named():
    notes = []
    (record,) = read(f"Spieltag,Black,Event,Empty,Moves\n1.5.2024,A,Cup,,{BEGUN},x", notes.append)
    assert record.event == "Cup" and notes[0].endswith(": 'Spieltag', 'column 6'")
