"""The guided first games, in the whole live companion."""

import random

import pytest

from companion.app.eye import Aim, Eye
from companion.app.options import GuidedOptions
from companion.game.options import Board, Options
from companion.game.state import Phase
from companion.referee.commands import Button, EnterResult
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.settings import Settings, save_settings
from companion.teaching import opponent
from companion.teaching.lessons.first_game import rule_words
from companion.teaching.lessons.rulebook import BACKGAMMON, RULES, rules_of
from companion.teaching.views import Topic
from hardware.frame import Frame
from tests.app.rig import TRACKER, running
from tests.teaching.looks import counts
from tools.simulator.table import BackgammonTable, ReversiTable
from vision.evidence import Sight

# Everything that a first game must set aside.
CLUB = Settings(
    first_start_done=True, mode="record", variant="reverse", match_length=7, clock=True, dice="electronic"
)


class Pupil:
    """Notes each rule. The table is photographed after each move."""

    def __init__(self, rig, game, table):
        self.rig, self.game, self.table = rig, game, table
        self.eye, self.told = Eye(Aim(game), settled=True), {}
        rig.table.feed.sight = Sight.CLEAR
        rig.table.session.dispatcher._eye = self.eye
        rig.table.session.dispatcher._throw = lambda rng=random.Random(3): rng.randint(1, 6)  # noqa: B008
        rig.choose("First game", game.title(), "The companion")

    def lay(self, *pieces):
        self.table.lay(*pieces)
        self.rig.table.session.see(self.eye.see(Frame(self.table.picture(), self.rig.table.feed.now())))

    def listen(self):
        """Until the tutor has no more to tell."""
        for _beat in range(2000):
            tutor = self.rig.table.tutor
            self.rig.app.beat()
            self.rig.until(lambda: not tutor.teaching.thinking)  # noqa: B023
            teaching, view = tutor.teaching, self.rig.view
            assert view.warning is None and Button.CUBE not in view.buttons or view.result
            if teaching.topic is Topic.RULE:
                (name,) = (name for name in RULES[self.game] if rule_words(view, name)[1] == teaching.text)
                assert str(teaching.text) in self.rig.screen.ui.canvas.written
                first, _marks = self.told.setdefault(name, (view, teaching.marks))
                assert (first.moves, first.phase) == (view.moves, view.phase)
                assert view.turn is not view.options.companion
            if teaching.topic is not Topic.OFFER:
                if (
                    view.result
                    or view.expected is not None
                    or view.turn is not view.options.companion
                    or not view.turn
                ):
                    return view
                continue
            self.rig.press("help")
        raise AssertionError(f"stuck at {view.prompt}")


@pytest.fixture
def rig(monkeypatch, data_folder):
    monkeypatch.setattr(opponent, "PAUSE", 0)
    save_settings(CLUB, data_folder)
    with running() as rig:
        rig.table.tutor._coach._opponent._rng.seed(1)
        rig.table.tutor._thinker._engines.close()  # the built-in ones, which play alike everywhere
        yield rig


def test_a_first_game_of_reversi_from_rendered_frames(rig):
    pupil = Pupil(rig, "reversi", ReversiTable(1_000_200, resolution=(480, 360)))
    pupil.listen()
    pupil.lay((position := reversi.Position.start()).rows)
    while not (view := pupil.listen()).result:
        square = position.square(view.expected) if view.expected else position.legal_moves[0]
        position = position.after(square)
        pupil.lay([row[::-1] for row in position.rows[::-1]])  # this table's camera hangs upside down
        assert (rig.view.moves, rig.view.position) == (view.moves + 1, position)
    assert view.result.winner is position.outcome.winner
    assert list(pupil.told)[:2] == ["goal", "trap"] and {"lines", "corner", "end"} < set(pupil.told)
    assert len(pupil.told["lines"][1].lines) > 1


def test_a_first_game_of_backgammon_from_rendered_frames(rig):
    def lay(board):
        points, bar = counts(board)
        pupil.lay(points[:12], points[12:], bar)

    pupil = Pupil(rig, "backgammon", BackgammonTable(1_000_112, resolution=(800, 600)))
    pupil.listen()
    lay(backgammon.Position.start())
    while not (view := pupil.listen()).result:
        if view.phase is not Phase.MOVE:
            rig.press("white")
            assert rig.view.throws > view.throws, str(view.prompt)
            continue
        plays = view.position.legal_plays(view.dice)
        if view.expected:
            lay(view.position.find_play(view.dice, view.expected).result.swapped())
        elif plays:  # a pupil who runs for home
            lay(
                max(
                    plays,
                    key=lambda play: (
                        play.result.mover[0],
                        -sum(n * n * p for n, p in enumerate(play.result.mover)),
                    ),
                ).result
            )
        if rig.view.moves == view.moves:
            rig.press(view.turn)
        assert rig.view.turn is not view.turn, str(rig.view.prompt)
    told = pupil.told
    assert 15 in view.off and view.result.points == view.result.times
    assert next(iter(told)) == "goal" and set(list(told)[1:3]) == {"direction", "dice"}
    assert told["direction"][1].route and not {"notation", "gammon", "cube", "crawford"} & set(told)
    assert all(told["blocked"][0].position.against(point) > 1 for point in told["blocked"][1].notice)
    assert len(set(told["doubles"][0].dice)) == 1
    assert len({(view.moves, view.phase) for view, _marks in told.values()}) == len(told)
    assert told["bar"][0].position.mover[25] and all(
        told["hit"][0].position.against(p) == 1 for p in told["hit"][1].notice
    )
    assert max(told["bearing off"][0].off) == 0


def test_a_first_game_is_still_guided_after_a_restart_and_leaves_the_settings_alone(data_folder):
    save_settings(CLUB, data_folder)
    with running() as rig:
        rig.choose("First game", "Reversi", "Another person")
        rig.choose("f5")
    with running() as rig:
        assert rig.view.options.guided and rig.view.moves == 1 and rig.app.settings == CLUB
        rig.table.begin(Board.SCREEN, "reversi")
        assert not rig.view.options.guided and rig.view.options.reverse


def test_with_no_cube_nobody_may_double_and_a_gammon_still_counts(data_folder):
    save_settings(Settings(cube=False, jacoby=True), data_folder)
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        rig.press(rig.view.turn, "cube")
        assert (rig.view.phase, str(rig.view.remark)) == (
            Phase.ROLL,
            "This game is played without the cube.",
        )
        assert rig.scene.cube is None
        rig.do(EnterResult(Player.WHITE, 2))
        assert rig.view.result.points == 2


def test_the_rules_page_has_the_rules_in_force():
    def titles(**options):
        return {str(rule.title) for rule in rules_of("backgammon", Options(**options))}

    assert titles(length=5) - titles(length=5, cube=False) == {"The doubling cube", "The Crawford game"}
    for reverse, word in ((False, "most"), (True, "fewest")):
        goal, second, *_ = rules_of("reversi", Options(reverse=reverse))
        assert word in str(goal.text) and second.title != goal.title


def test_the_rules_pictures_show_legal_plays():
    for rule in BACKGAMMON.values():
        position, _player, marks, dice, *_ = vars(rule.example).values()
        if dice and marks.steps:
            assert position.play_meant(dice, marks.steps), str(rule.title)


def test_with_no_screen_a_rule_holds_up_no_button(rig):
    rig.table.session.dispatcher._throw = iter((3, 1)).__next__
    rig.table.begin(Board.SCREEN, "backgammon", GuidedOptions(alone=True))
    rig.app.beat()
    goal = rig.table.tutor.teaching
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rig.app.devices, "screen", None)
        rig.press("white")
    assert (str(goal.title), str(rig.table.tutor.teaching.title)) == ("You are White", "The dice")
