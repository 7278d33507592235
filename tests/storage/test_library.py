"""Stored games and players, through the library that the screen, the page and the commands share."""

import ast
import re
import sqlite3
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import companion
from companion.analysis.cache import AnalysisCache, Source
from companion.analysis.review import Review, Scorecard, Tally
from companion.app.games import Games
from companion.app.players import Players
from companion.app.store import Store
from companion.errors import CompanionError
from companion.formats.files import write
from companion.game.draft import Change, Verb
from companion.game.lines import Entry, Kind
from companion.game.options import Heading
from companion.language import set_language
from companion.presenter.listing import listed
from companion.storage import database
from companion.storage.log import Log
from companion.storage.salvage import salvage
from tests.formats.reading import doubts, headed, one
from tests.formats.test_match_files import MATCH
from tests.formats.test_round_trips import quick, reversi_games, short_matches, with_doubts
from tests.game.records import WHITE
from tests.referee.tables import BackgammonTable
from tests.storage.test_salvage import zero_table

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


@pytest.fixture
def games(data_folder):
    return Games(Store(data_folder))


@pytest.fixture
def players(data_folder):
    return Players(Store(data_folder))


def game(white="Ann", black="Bo", date=""):
    return headed(one(WIPE_OUT), (white, black), date)


def add(games, *records):
    return [brought.id for _record, brought in games.add(records)]


def found(games, text):
    return sorted(summary.id for summary in games.search(text))


def mend_heading(games, id, **changes):
    heading = Heading.of(games.record(id).options, games.summary(id).date)
    return games.save(
        id, games.draft(id, changes=[Change(Verb.HEADING, heading=replace(heading, **changes))])
    )


def undo(games, id):
    games.undo(id, len(games.record(id).events))


def test_search_finds_renamed_and_merged_players(games, players):
    add(games, game("Kari", "Bjorn"), game("Bjørn", "Åse"), game("Åse", "Per"))
    players.rename(players.named("Kari").id, "Karianne Lund")
    players.merge(players.named("Bjørn").id, players.named("Bjorn").id)
    assert (found(games, "lund"), found(games, "BJØRN"), found(games, "bjorn")) == ([1], [1, 2], [1])
    assert (found(games, "A\u030ase per"), found(games, "lund per"), found(games, " ")) == (
        [3],
        [],
        [1, 2, 3],
    )


@pytest.mark.parametrize(("language", "shown"), [("en", "3 Dec 2025"), ("nb", "3. des. 2025")])
def test_search_finds_a_date_as_it_is_shown(games, language, shown):
    add(
        games, *(game(date=date) for date in ("2025-12-13", "2025-12-03", "2025-12-30", "2025-03-12", "2024"))
    )
    set_language(language)
    assert listed(games.summary(2)).day == shown
    assert (found(games, shown), found(games, "2025-12"), found(games, "2024")) == ([2], [1, 2, 3], [5])


def test_a_games_number_is_matched_whole(games):
    add(games, *[game()] * 11)
    assert (found(games, "#1"), found(games, "#10"), found(games, "#")) == ([1], [10], [*range(1, 12)])


def test_progress_follows_the_dates_and_not_the_order_of_import(games, players, data_folder):
    discs_lost = {"2025-03-01": 30, "2024-06-01": 10, "2025-01-15": 20}
    with AnalysisCache(data_folder) as cache:
        for date, lost in discs_lost.items():
            (id,) = add(games, game(date=date))
            cards = Scorecard(moves=Tally(4, lost)), Scorecard()
            cache.keep_review(Source.of_game(data_folder, id), Review("reversi", cards))
    progress = players.profile(players.named("Ann").id).progress
    assert [(each.date, each.value) for each in progress.forms[0].ratings] == sorted(discs_lost.items())
    assert [each.id for each in progress.games] == [1, 3, 2]


def test_a_file_with_no_date_is_not_given_the_day_of_its_import(games):
    add(games, game(), one(MATCH))
    assert [summary.date for summary in games.summaries()] == ["", ""]
    assert add(games, one(write(games.dated(1), "pgn")), one(write(games.dated(2)))) == [1, 2]
    assert not mend_heading(games, 1)


@pytest.mark.parametrize("date", [None, "", "2024-05"], ids=["played here", "undated", "dated"])
def test_a_date_is_mended_and_that_is_undone(games, data_folder, date):
    start, *rest = game().events
    with Log(data_folder, write=True) as log:
        log.add([[replace(start, date=date), *rest]])
    before = games.summary(1)
    assert not mend_heading(games, 1) and mend_heading(games, 1, date="24.12.2023")
    assert games.summary(1).date == "2023-12-24" and "2023.12.24" in write(games.dated(1), "pgn")
    undo(games, 1)
    assert (games.summary(1), games.record(1).start.date) == (before, date)
    with pytest.raises(CompanionError, match="year first"):
        mend_heading(games, 1, date="soon")


def test_a_match_length_is_mended_and_that_is_undone(games):
    add(games, one(MATCH))
    before = games.summary(1)
    assert not before.finished and mend_heading(games, 1, length=3)
    assert games.summary(1) == replace(before, length=3, finished=True, winner=WHITE.opponent)
    assert "Wins 4 points and the match" in write(games.record(1))
    undo(games, 1)
    assert games.summary(1) == before and not games.can_undo(1)


def test_a_length_that_the_games_outrun_is_a_misfit(games):
    add(games, one(MATCH + MATCH[MATCH.index(" Game 1") :].replace("Bjørn : 0", "Bjørn : 4")))
    draft = games.draft(1, changes=[Change(Verb.HEADING, heading=Heading(length=3))])
    assert str(draft.rows[draft.misfit].misfit) == "The match is already over."


def test_a_freed_name_leaves_its_games_with_their_player(games, players, data_folder):
    def games_of():
        return {person.name: person.games for person in players.people()}

    add(games, game("Kari"))
    players.rename(first := players.named("Kari").id, "Kari Lund")
    assert players.profile(first).former_names == ("kari",)
    players.free("KARI")
    assert players.profile(first).former_names == ()
    add(games, game("Kari", date="2025"))
    assert games_of() == {"Kari Lund": 1, "Kari": 1, "Bo": 2}
    games.save(1, games.draft(1, changes=[Change(Verb.CUT, 5)]))
    assert mend_heading(games, 1, white_name="Bo", black_name="Kari", event="Cup")
    zero_table(data_folder, "on_table")
    assert salvage(data_folder).complete
    assert games_of() == {"Kari Lund": 1, "Kari": 1, "Bo": 2} and games.summary(1).names == (
        "Bo",
        "Kari Lund",
    )


def test_a_former_name_can_be_taken_by_a_newcomer_but_a_present_one_is_never_freed(games, players):
    add(games, game("Kari"))
    players.rename(first := players.named("Kari").id, "Kari Lund")
    players.free("Kari Lund")
    assert players.add("kari lund").id == first != players.add("Kari").id


def test_stored_doubts_hold_no_translated_text(games, data_folder):
    def stored_in(language):
        set_language(language)
        table = BackgammonTable()
        table.show()
        table.roll(3, 1)
        table.move(WHITE, "8/2")
        table.lift()
        table.finish()
        records = [
            table.referee.record,
            one(MATCH.replace("24/13", "23/12")),
            one("(;GM[2]RE[-9];B[f5];B[d6])"),
        ]
        assert all(record.doubts for record in records)
        with Log(data_folder, write=True) as log:
            ids = log.add(record.events for record in records)
        with closing(sqlite3.connect(data_folder / database.FILE)) as connection:
            query = "SELECT event FROM events WHERE game >= ? ORDER BY game, number"
            return connection.execute(query, ids[:1]).fetchall()

    assert stored_in("nb") == stored_in("en")
    english = doubts(games.record(1))
    set_language("nb")
    assert doubts(games.record(1)) != english


def test_no_sql_looks_inside_the_events():
    trees = (ast.parse(path.read_text()) for path in Path(companion.__file__).parent.rglob("*.py"))
    texts = [str(node.value) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    assert any("FROM events" in text for text in texts)
    assert [text for text in texts if re.search(r"\b(LIKE|GLOB|json_extract|instr)\b", text)] == []


class InMemory(Store):
    def __init__(self):
        super().__init__(None)
        self._log = Log(None)

    def reader(self):
        return nullcontext(self._log)

    writer = reader


@quick
@given(with_doubts(reversi_games() | short_matches), st.data())
def test_any_game_that_is_mended_and_undone_is_the_same_game(record, data):
    games, saved = Games(InMemory()), []
    add(games, record)
    for _mend in range(2):
        saved.append((games.record(1).standing, games.summary(1)))
        changes = [data.draw(any_change(games.draft(1)))]
        while (draft := games.draft(1, changes=changes)).misfit:
            changes.append(
                Change(
                    Verb.CUT if draft.rows[draft.misfit].entry.kind is not Kind.GAME else Verb.DELETE,
                    draft.misfit,
                )
            )
        if not games.save(1, draft):
            saved.pop()
        assert games.record(1).standing == [event for row in draft.rows for event in row.line.events]
    for before in reversed(saved):
        undo(games, 1)
        assert (games.record(1).standing, games.summary(1)) == before
    assert not games.can_undo(1)


@st.composite
def any_change(draw, draft):
    index = draw(st.integers(0, len(draft.rows) - 1))
    if not index:
        heading = st.builds(Heading, st.just("Cy"), date=st.just("2020"), length=st.integers(0, 7))
        return draw(
            st.just(Change(Verb.CONFIRM, 0)) | heading.map(lambda each: Change(Verb.HEADING, heading=each))
        )
    entry = draft.rows[index].entry
    changes = [Change(verb, index) for verb in (Verb.CONFIRM, Verb.DELETE, Verb.STAND, Verb.CUT)]
    changes.append(Change(Verb.INSERT, index, Entry(Kind.RESULT, WHITE)))
    if entry.kind in (Kind.MOVE, Kind.TURN):
        changes += [
            Change(Verb.REPLACE, index, replace(entry, move=move)) for move in draft.moves(index, entry)[:4]
        ]
    return draw(st.sampled_from(changes))
