"""What a file says is read rightly, or else named."""

import pytest

from companion.formats.files import read, read_file, write
from companion.formats.reversi.transcript import early_end
from companion.rules.ending import Ending
from companion.rules.player import Player
from tests.cli.conftest import companion  # noqa: F401
from tests.formats.reading import doubts, names, one, outline
from tests.formats.test_match_files import MATCH, SGF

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
    assert names(record) == (white, black) and encoding in str(notes.pop())
    path.write_text(text, "utf-8")
    assert [each.events for each in read_file(path, note=notes.append)] == [record.events] and notes == []


@pytest.mark.parametrize("padding", [b"\x1a", bytes(40)])
def test_padding_after_the_text_is_passed_over(tmp_path, padding):
    (path := tmp_path / "game.txt").write_bytes(b"f5d6c3\r\n" + padding)
    assert [record.events for record in read_file(path)] == [one(BEGUN).events]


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
    assert (record.finished, early_end(record), record.doubts) == (True, None, [])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("result", ["0-1", "6-58", "40-24", "-24.000", "B+2", "1/2-1/2", "adjourned"])
def test_any_other_result_is_named_and_the_board_counts(form, result):
    record = stating(form, WIPE_OUT, result)
    assert early_end(record) is None and [repr(result) in doubt for doubt in doubts(record)] == [True]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("result", "count"), [("0-1", 0), ("W+", 0), ("20-44", 1), ("-24.000", 1)])
def test_a_stated_winner_ends_an_unfinished_board(form, result, count):
    record = stating(form, BEGUN, result)
    assert (record.winner, early_end(record).ending, len(record.doubts)) == (
        Player.WHITE,
        Ending.RESIGNED,
        count,
    )


def test_a_draw_on_an_unfinished_board_is_named():
    assert "is a draw" in doubts(stating("pgn", BEGUN, "1/2-1/2"))[0]


@pytest.mark.parametrize("between", [" ", "\n", "\nResult: "])
@pytest.mark.parametrize(("score", "count"), [("13-0", 0), ("0-64", 0), ("+64", 0), ("33-31", 1), ("-2", 1)])
def test_a_transcripts_score_is_checked(between, score, count):
    assert len(one(f"{WIPE_OUT}{between}{score}").doubts) == count


def test_a_backgammon_result_without_points_counts_and_a_strange_one_is_named():
    assert one(SGF.replace("B+4R", "B+Resign")).score == (0, 2)
    assert "'adjourned'" in doubts(one(SGF.replace("B+4R", "adjourned")))[0]


def test_each_match_in_an_sgf_file_is_its_own():
    second_game = SGF.replace("[game:0]", "[game:1]").replace("[bs:0]", "[bs:4]")
    others = second_game.replace("Bjørn", "Per")
    records = list(read("\n".join([SGF, second_game, SGF, others])))
    assert [(len(record.games), names(record)[1]) for record in records] == [
        (2, "Bjørn"),
        (1, "Bjørn"),
        (1, "Per"),
    ]
    again = read("".join(write(record, "sgf") for record in records))
    assert list(map(outline, again)) == list(map(outline, records))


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
    assert (first.start.date, second.start.date, first.doubts) == (date, "2024-05-13", [])


def test_a_date_that_is_open_or_not_understood_is_named():
    open_, strange = sheet("02/05/2024", "last week")
    assert open_.start.date == "2024" and "2024-02-05 or 2024-05-02" in doubts(open_)[0]
    assert strange.start.date == "" and "'last week'" in doubts(strange)[0]
    assert "'soon'" in doubts(one('; [EventDate "soon"]\n' + MATCH))[0]


def test_a_column_that_is_not_understood_is_named():
    notes = []
    (record,) = read(f"Spieltag,Black,Event,Empty,Moves\n1.5.2024,A,Cup,,{BEGUN},x", notes.append)
    assert record.options.event == "Cup" and str(notes[0]).endswith(": 'Spieltag', 'column 6'")
