"""A child who knows no rules plays a first game, and looks back at it."""

import random
import re
from dataclasses import replace

import pytest

from companion.analysis.diagram import Marks
from companion.engines.outside import Engines
from companion.game.options import Board
from companion.language import LANGUAGES, _
from companion.presenter import first_game
from companion.presenter.pictures import Mark
from companion.referee.commands import MakeMove, Undo
from companion.rules.player import Player
from companion.screen.pages.look_back import LookBackPage
from companion.teaching.lessons import named
from companion.teaching.lessons.runner import Runner
from companion.teaching.look_back import SKILLS, LookBack, choices_in, look_backs
from companion.teaching.thinker import Thinker
from companion.teaching.views import LessonAction, LessonPhase, PickPlace, Topic
from tests.screen.marked import marked
from tests.teaching.learner import learner
from tests.teaching.test_lessons import solution
from tools.screenshots.scenes import staged
from tools.screenshots.tables import BackgammonTable, ReversiTable

# Notation as it is written and as it is read out, a point's number, pips, and a match's score.
JARGON = re.compile(
    r"\b[a-h][1-8]\b|\b[A-H], [1-8]\b|\d/|→|\b(from|point|fra|felt) \d|\d-point|\bpips?\b|\d (point|poeng)"
)


@pytest.mark.parametrize(
    ("game", "way", "language", "seed"),
    [
        ("reversi", "touch", "en", 1),
        ("reversi", "board", "nb", 1),
        ("backgammon", "buttons", "nb", 2),
        ("backgammon", "board", "en", 1),
    ],
)
def test_a_learner_finishes_the_first_game_and_hears_what_went_well(game, way, language, seed):
    with learner(way, language, seed) as child:
        rig, colour = child.rig, "Black" if game == "reversi" else "White"
        rig.app.review = lambda id=None: None  # or opening the figures would begin minutes of work
        child.begin(game)
        child.play()
        assert rig.view.result.ending == "played_out" and not any(scene.warning for scene in child.scenes)
        child.look_back()

        rules = [scene for scene in child.scenes if scene.tip and scene.tip.topic is Topic.RULE]
        assert rules[0].tip.heading == _("You are {colour}").format(colour=_(colour))
        assert all(card.companion is False for scene in rules for card in scene.cards if card.lit)
        assert [words for who, words in child.transcript if who != "child" and JARGON.search(words)] == []
        assert {card.note for scene in child.scenes for card in scene.cards} == {_("You"), _("The companion")}
        if game == "backgammon":
            assert {scene.board.numbered for scene in child.scenes if scene.board} == {Player.WHITE}
            assert not any(card.score for scene in child.scenes for card in scene.cards)

        said = [words for who, words in child.transcript if who == "voice"][-1]
        assert said.startswith(_("Well done!")) and _("Shall we try one moment of the game again?") in said
        assert not re.search(r"\d", said)
        for nth, page in enumerate(("LessonPage", "LessonPage", "ReviewPage")):
            child.take(nth)
            assert rig.page == page
            child.ui.close()
            child.wait()
        assert (rig.page, rig.app.settings.lesson_steps) == ("LookBackPage", ())


def test_a_wrong_touch_is_explained_and_hint_and_undo_name_no_square():
    with learner("touch", "en") as child:
        child.begin("reversi", "Another person")
        child.touch(next(each.box for each in child.ui.shortcuts if each.name == "a1"))
        assert child.reads("You cannot play there.")
        child.press("Hint")
        child.press("Show move")
        assert child.reads("Try the move that the board shows.")
        child.choose_marked(Mark.PLACE)
        assert child.rig.scene.prompt == "White: Your turn."
        child.rig.do(Undo())
        assert [words for who, words in child.transcript if who == "voice" and JARGON.search(words)] == []


def test_a_disc_in_the_wrong_place_is_put_right_with_no_square_named():
    with learner("board", "en") as child:
        child.begin("reversi")
        child.copy_picture()
        child.discs[0, 0] = Player.BLACK
        child.show("puts a disc in the corner")
        for _second in range(8):
            child.wait(1)
        assert ("voice", "That disc traps nothing. Put it right as the picture shows.") in child.transcript
        assert not any(map(JARGON.search, vars(child.rig.scene.warning).values()))
        child.copy_picture()
        assert not child.rig.scene.warning and child.reads("Put your disc on an empty square with a dot.")


def test_a_hint_goes_on_from_a_play_that_is_begun():
    with learner("touch", "en") as child:
        child.rig.table.session.dispatcher._throw = iter((3, 1)).__next__
        child.begin("backgammon")
        child.press("Roll")
        child.choose("point 24")
        child.choose("point 23")
        child.press("Hint")
        child.press("Show move")
        (arrow,) = child.rig.scene.board.arrows
        start, end = (child.rig.view.layout.point(Player.WHITE, each) for each in (arrow.start, arrow.end))
        assert start - end == 3


def test_the_prompts_that_a_first_game_rewords_are_the_referees():
    assert {message for file, message in marked() if file.startswith("referee")} >= first_game.USUAL


def played_at_random(game, seed):
    table = (ReversiTable if game == "reversi" else BackgammonTable)(0, board=Board.SCREEN)
    rng = random.Random(seed)
    while not (view := table.view).result and view.moves < (44 if game == "reversi" else 16):
        if game == "reversi":
            table.do(MakeMove(view.position.name(rng.choice(view.position.legal_moves))))
        else:
            table.do(MakeMove(str(rng.choice(view.position.legal_plays(view.dice) or [""]))))
            table.roll()
    return table.referee.record


@pytest.mark.parametrize("game", SKILLS)
@pytest.mark.parametrize("seed", range(2))
def test_a_look_back_praises_no_error_and_its_moment_is_an_error_that_can_be_put_right(game, seed):
    def best_if_error(decision, move):
        advice = thinker.judged(decision, move)
        return advice.best.move if advice.loss(move) >= decision.least_error(advice) else None

    made, thinker = choices_in(played_at_random(game, seed)), Thinker(Engines())
    looks = look_backs(thinker, game, made)
    assert {look.player for look in looks} == set(Player)
    for look in looks:
        own = [each for each in made if each[0].player is look.player]
        praised = [each for each in own if replace(each[0].diagram(each[1]), cube=None) == look.diagram]
        if praised:
            assert not best_if_error(*praised[0])
        else:
            assert look.diagram.marks == Marks() and all(best_if_error(*each) for each in own)

        (step,) = look.moment.steps
        missed, played = next(each for each in own if each[0].lesson_board() == step.board)
        assert best_if_error(missed, played) in step.answers and played not in step.answers
        runner = Runner(look.moment, camera=False)
        runner.do(LessonAction.HINT)
        places = solution(step, runner.view.diagram)[0]
        assert places[0] in runner.view.diagram.marks.legal
        for place in places:
            runner.do(PickPlace(place))
        assert runner.view.phase is LessonPhase.RIGHT
        runner.do(LessonAction.NEXT)
        assert str(look.lesson.title) in str(runner.view.text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_look_back_fits_in_large_text(language):
    stage, page = staged("first-goal", language, theme="large"), LookBackPage()
    stage.ui.open(page)
    for skill in (skill for skills in SKILLS.values() for skill in skills):
        lesson = named(skill.lesson)
        look = LookBack(Player.WHITE, skill.praise, Runner(lesson, False).view.diagram, lesson, lesson)
        page._looks = [look, look]
        stage.ui.draw_again()
        stage.wait()
        assert stage.ui.canvas.overflows == [] and stage.ui.canvas.sizes[str(skill.praise)] >= 20
