"""What is said beside a real referee."""

import pytest

from companion.game.options import Board, Mode, Options
from companion.language import set_language
from companion.presenter.lesson import lesson_scene
from companion.presenter.scene import scene_of
from companion.presenter.spoken import Verbosity
from companion.referee.commands import Button, EnterResult, MakeMove, Press, Undo
from companion.referee.games import referee_for
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.speech.script import Script
from companion.teaching.lessons import named
from companion.teaching.lessons.runner import Runner
from companion.teaching.views import PickOption, Teaching, Topic
from companion.text import Text
from tests.teaching.looks import look_at
from vision.evidence import Sight

SILENT = Teaching()
START = reversi.Position.start()
UNFLIPPED = START.with_disc(START.square("f5"), Player.BLACK)


class Table:
    def __init__(self, game, level=Verbosity.USUAL, **options):
        dice = iter((3, 1, 6, 6))
        self.referee = referee_for(game, Options(**options), lambda: next(dice))
        self.script, self.now, self.lines = Script(), 0, []
        self.script.level = level

    def tell(self, events=(), teaching=SILENT, lesson=None):
        self.script.hear(events, self.referee.options, self.referee.view.remark)
        self.script.follow(
            scene_of(self.referee.view, Sight.CLEAR, teaching), lesson and lesson_scene(lesson)
        )
        self.lines += (new := self.script.take())
        return [line.words for line in new]

    def do(self, command):
        self.now += 3
        return self.tell(self.referee.do(command, self.now))

    def show(self, position):
        said = self.tell(self.referee.see(look_at(position), self.now))
        for _second in range(8):
            self.now += 1
            said += self.tell(self.referee.tick(self.now, Sight.CLEAR))
        return said


def slip(level, **options):
    table = Table("reversi", level, **options)
    return table, [table.show(position) for position in (START, UNFLIPPED, START.play(START.square("f5")))]


@pytest.mark.parametrize("level", [Verbosity.WARNINGS, Verbosity.USUAL])
def test_a_warning_is_said_once_with_its_repair_and_breaks_off_when_it_is_mended(level):
    table, said = slip(level)
    assert said == [[], ["Black did not flip E, 5. Flip E, 5."], ["The board is right again."]]
    assert [line.hushed for line in table.lines] == [True, False]


def test_it_is_said_in_norwegian():
    set_language("nb")
    line = slip(Verbosity.WARNINGS)[0].lines[0]
    assert (line.words, line.language) == ("Svart snudde ikke E, 5. Snu E, 5.", "nb")


def test_everything_adds_moves_and_turns_and_off_or_the_record_mode_is_silent():
    assert {"Black plays F, 5.", "White is to play."} <= set(slip(Verbosity.EVERYTHING)[1][2])
    assert slip(Verbosity.OFF)[1] == slip(Verbosity.EVERYTHING, mode=Mode.RECORD)[1] == [[], [], []]


def test_dice_cube_and_result_are_said_and_a_roll_goes_stale_when_it_is_played():
    table = Table("backgammon", board=Board.SCREEN, electronic_dice=True, length=7)
    assert table.do(Press(Button.WHITE)) == ["White rolls 3 and 1."]
    assert table.do(MakeMove("8/5 6/5")) == []
    assert (table.lines[0].stale, table.lines[0].hushed) == (True, False)
    assert table.do(Press(Button.CUBE)) == ["Black doubles to 2.", "White: take the cube at 2, or drop?"]
    assert table.do(Press(Button.WHITE)) == ["White takes."]
    assert table.do(EnterResult(Player.BLACK, 2)) == ["A gammon! Black wins 4 points. The score is 4 to 0."]


def test_the_tutors_words_are_said_when_they_change_but_its_standing_guidance_only_once():
    table = Table("reversi", board=Board.SCREEN)
    hint, guide = (
        Teaching(topic=Topic.HINT, text=Text("Best: 13/8.")),
        Teaching(guide=Text("Dots.")),
    )
    said = [table.tell(teaching=each) for each in (guide, hint, hint, guide)]
    assert said == [["Dots."], ["Best: from 13 to 8."], [], []]
    assert table.lines[1].hushed


def test_a_lesson_is_read_with_its_answers():
    table, runner = Table("reversi", Verbosity.USUAL), Runner(named("reversi/05-passing"), camera=False)
    assert table.tell(lesson=runner.view)[0].endswith("Black passes, Black plays anywhere, or Black loses?")
    runner.do(PickOption(0))
    assert table.tell(lesson=runner.view) == [str(runner.view.text)] and table.lines[0].hushed


def test_again_says_the_warning_or_else_the_last_news_and_what_to_do():
    table = Table("reversi", Verbosity.WARNINGS)
    table.show(START)
    warning = table.show(UNFLIPPED)
    table.script.again()
    assert table.tell() == warning and [line.hushed for line in table.lines] == [True, False]
    table = Table("backgammon", Verbosity.WARNINGS, board=Board.UNSEEN, electronic_dice=True)
    assert table.do(Press(Button.WHITE)) == []
    table.script.again()
    assert table.tell() == ["White rolls 3 and 1.", "White is to play."]
    table.script.level = Verbosity.OFF
    table.script.again()
    assert table.tell() == []


def test_dice_that_cannot_be_seen_are_spoken_of_even_where_only_warnings_are():
    table, board = Table("backgammon", Verbosity.WARNINGS), backgammon.Position.start()
    table.show(board)
    board = board.moved(backgammon.parse_steps("8/5 6/5"))
    assert table.show(board) == []
    board = board.swapped().moved(backgammon.parse_steps("13/7 8/7")).swapped()
    assert table.show(board) == ["I cannot see the dice. Throw them in view, or use the screen's dice."]


def test_undo_says_once_what_it_undid_and_is_heard_to_the_end():
    table = Table("reversi", board=Board.SCREEN)
    table.do(MakeMove("f5"))
    table.do(MakeMove("d6"))
    assert table.do(Undo()) == ["Undone: White plays D, 6."]
    assert table.do(Undo()) == ["Undone: Black plays F, 5."]
    assert table.tell(table.referee.tick(table.now + 60)) == [] and not table.lines[-1].hushed
