import random

import pytest

from companion.formats.files import read, read_file, write
from companion.formats.text import MOST_MEGABYTES, RecordError, decode
from tests.formats.random_records import backgammon_record, reversi_record
from tests.formats.reading import illegal_plays, one
from tests.formats.test_match_files import MATCH, SGF
from tests.formats.test_reversi_formats import SAME_GAME


@pytest.mark.parametrize(
    "text", [MATCH, SGF, "Åses første parti\nf5d6c3\n"], ids=["mat", "sgf", "transcript"]
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (record,) = read(text)
    assert not isinstance(record, RecordError)
    for newline in ("\n", "\r\n", "\r", "\r\r\n"):
        (path := tmp_path / "blåbær.DAT").write_bytes(text.replace("\n", newline).encode(encoding))
        assert [each.events for each in read_file(path)] == [record.events]


def test_blank_lines_count_in_a_file_with_old_mac_line_ends():
    assert decode(b"a\r\rb") == "a\n\nb"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x7fELF\2\1\0\0", "not text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"RGMH\1\0\0\0", "a file of eXtreme Gammon"),
        (b'{"format":"BGF","version":"1.0"}\n\x1f\x8b', "a file of BGBlitz"),
        (b"PK\3\4\x14\0[Content_Types].xml\0xl/workbook.xml", "a workbook"),
        (b"\x1f\x8b\x08\0", "a compressed archive"),
        (b"%PDF-1.7", "a PDF"),
        (b"<!DOCTYPE html><p>f5 d6", "a web page"),
        (b"XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:10\n", "backgammon positions"),
        (b"Score is 0-0 in a 5 point match.\nann is X - bo is O\nX: (3 1) 17-20 19-20", "FIBS"),
        (b'[White "Ann"]\n\n1. e4 e5 2. Nf3 *', "chess"),
        (b'{"name": "companion"}', "not a game from Othello Quest"),
        (b"\x14\x19\1\1\0\0\0\0\1\0\0\0\0\0\0\0Ann" + bytes(17), "WTHOR's list of names"),
        (b"\xff\xfef", "not text"),
    ],
)
def test_a_file_that_is_no_record_says_so(tmp_path, data, cause):
    (path := tmp_path / "game.mat").write_bytes(data)
    (error,) = read_file(path)
    assert cause in str(error)


def test_a_missing_file_and_a_folder_say_so(tmp_path):
    assert "no such file" in str(*read_file(tmp_path / "absent.mat"))
    assert "directory" in str(*read_file(tmp_path))


def test_a_huge_file_is_refused_with_the_limit(tmp_path):
    with (path := tmp_path / "huge.mat").open("wb") as file:
        file.truncate(200 * 2**20)
    assert f"{MOST_MEGABYTES} MB" in str(*read_file(path))


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        scraps = [b"", rng.randbytes(1), data[source : source + rng.randrange(40)], b"9" * 12, "²٣".encode()]
        data[at : at + rng.choice([0, 1, 1, 8, 80])] = rng.choice(
            [*scraps, *(bytes([c]) for c in b"\n\t []():/*=0")]
        )
    return bytes(data)


def summary(record):
    moves = sum(line.entry.move is not None for line in record.lines)
    state, counts = record.state, (len(record.games), moves, illegal_plays(record))
    if record.game == "reversi":
        return counts, record.finished, state.position
    return counts, record.finished, record.options.match_rules, state.match.white, state.match.black


def fuzz(seed, rounds):
    """Damaged files give errors of one line, or records that survive export. Returns how many of each."""
    rng, errors, records = random.Random(seed), 0, 0
    matches = [write(backgammon_record(seed, watched=watched))[:1500] for watched in (True, False)]
    transcripts = [write(reversi_record(seed), format) for format in ("transcript", "ggf", "pgn")]
    samples = [MATCH, SGF, "Title\n1. f5 d6\n2. c3 pass", *matches, *transcripts, *SAME_GAME.values()]
    for _ in range(rounds):
        try:
            results = list(read(decode(damaged(rng, rng.choice(samples).encode()))))
        except RecordError as error:
            results = [error]
        assert results
        for result in results:
            if isinstance(result, RecordError):
                errors += 1
                assert str(result).isprintable()
            else:
                records += 1
                again = one(write(result))
                assert summary(again) == summary(result), write(result)
                # Plays that the damage left unchecked are checked now, which may raise a doubt once.
                assert len(result.doubts) <= len(again.doubts) == len(one(write(again)).doubts), write(again)
    return errors, records


def test_damaged_files_never_crash_a_reader():
    assert min(fuzz(seed=1, rounds=1500)) > 100
