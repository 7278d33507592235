"""Everything fits the smallest screen, in both languages."""

import re
from dataclasses import replace
from fnmatch import fnmatch
from itertools import combinations

import pytest

from companion.language import LANGUAGES, _
from companion.presenter.snapshot import Notice
from companion.referee.backgammon import slips as checker_slips
from companion.referee.commands import Button
from companion.referee.reversi import slips as disc_slips
from companion.referee.view import Clocks, Slip
from companion.rules.player import Player
from companion.teaching.lessons import lessons
from companion.teaching.lessons.runner import PUT_BACK, Runner
from companion.teaching.views import LessonAction, LessonPhase, Teaching, Topic
from companion.text import Text, phrase
from tests.screen.marked import marked
from tools.screenshots.scenes import SCENES, staged

in_each_language = pytest.mark.parametrize("language", LANGUAGES)
LONG_NAME = "Anne-Margrethe W"
SQUARES = "a10, b10, c10, d10, e10 …"
WIDEST = dict.fromkeys(["name", "other"], LONG_NAME) | dict.fromkeys(
    ["squares", "flip", "off", "on"], SQUARES
)
WIDEST |= dict.fromkeys(["move", "moves"], "bar/22* 24/21* 13/10* 6/3*") | {"win": "a backgammon"}
WIDEST |= dict.fromkeys(["start", "end"], "point 24")


def widest(template):
    names = re.findall(r"{(\w+)}", template)
    return phrase(template, **{name: WIDEST.get(name, "j10") for name in names})


def messages_of(*patterns):
    found = [{text for file, text in marked() if fnmatch(file, pattern)} for pattern in patterns]
    assert all(found)
    return sorted(text for text in set().union(*found) if isinstance(text, str))


def longest(templates, count):
    return sorted(map(widest, templates), key=lambda text: -len(str(text)))[:count]


def overflows(stage, **changes):
    stage.show(**changes)
    return stage.ui.canvas.overflows


@pytest.mark.parametrize("name", SCENES)
def test_each_screen_fits_and_is_translated(name):
    written = {}
    for language in LANGUAGES:
        ui = staged(name, language).ui
        assert ui.canvas.overflows == []
        written[language] = set(ui.canvas.written)
    alike = " ".join(written["en"] & written["nb"])
    names = "Åse|Bjørn|English|Norsk|Welcome|Velkommen|Reversi|[Bb]ackgammon|Gammon|Pause|Start|min"
    names += "|Kari|Ola|Snake|Standard|Club night"
    causes = "no GPIO chip|companion.db: read-only file system|/var/lib/companion/reports/3.zip"
    assert re.findall(r"[^\W\d]{3,}", re.sub(f"{names}|{causes}", "", alike)) == []

    boxes = [target.box for target in ui.targets]
    assert all(min(box.w, box.h) >= 28 and box.right <= 800 and box.bottom <= 480 for box in boxes)
    assert not any(one.inset(1).holds(other.centre) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280), (1920, 1080), (1024, 768)], ids=str)
@pytest.mark.parametrize("name", ["reversi-hint", "backgammon-warning", "tracker"])
def test_larger_screens_fit_too(name, size):
    canvas = staged(name, "nb", size).ui.canvas
    assert sorted(canvas.surface.get_size()) == sorted(size)
    assert canvas.box.w > canvas.box.h and canvas.overflows == []


@in_each_language
@pytest.mark.parametrize(
    ("name", "slips"), [("reversi-warning", disc_slips), ("backgammon-warning", checker_slips)]
)
def test_every_warning_fits_with_its_rule(name, slips, language):
    stage = staged(name, language)
    (fix,) = longest(messages_of(f"referee/{stage.state.game.game}/slips.py"), 1)
    for reason, (message, rule) in slips.WORDS.items():
        warning = Slip(reason, widest(message), fix, Text(rule))
        assert overflows(stage, game=replace(stage.state.game, warning=warning)) == []
        assert _(rule) in stage.ui.canvas.written


@in_each_language
@pytest.mark.parametrize("name", ["backgammon", "backgammon-film", "backgammon-hint", "tracker"])
def test_the_longest_prompts_and_labels_fit(name, language):
    stage = staged(name, language)
    view = stage.state.game
    prompts = set(messages_of("referee/*.py")) - set(messages_of("referee/*/slips.py"))
    labels = [text for text in prompts if text[0].isupper() and text[-1] not in ".?!" and "{" not in text]
    options = replace(view.options, white_name=LONG_NAME, black_name=LONG_NAME)
    view = replace(view, options=options, clocks=Clocks(6000, 6000, 12, Player.WHITE, False))
    stage.show(notices=(Notice("Notices"),), gpio=False)
    for prompt, label in zip(longest(prompts, 5), longest(labels, 5), strict=True):
        assert overflows(stage, game=replace(view, prompt=prompt, buttons={Button.CUBE: label})) == []


@in_each_language
def test_the_tutors_longest_words_fit(language):
    stage = staged("backgammon-hint", language)
    first, second = longest(
        messages_of(
            "analysis/*/reasons.py", "teaching/coach.py", "teaching/second_chance.py", "teaching/opponent.py"
        ),
        2,
    )
    both = phrase("{first} {second}", first=first, second=second)
    for teaching in (
        Teaching(topic=Topic.HINT, text=both, engine=Text("GNU Backgammon")),
        Teaching(guide=first),
    ):
        assert overflows(stage, teaching=teaching) == []


@in_each_language
def test_every_notice_fits(language):
    stage = staged("home", language)
    for text in messages_of("app/notices.py"):
        assert overflows(stage, notices=(Notice(text, "a cause " * 99),)) == []
        assert _(text) in stage.ui.canvas.written


@in_each_language
def test_every_step_of_every_lesson_fits(language):
    stage = staged("lesson-task", language)
    for lesson in lessons():
        first = Runner(lesson, camera=False).view
        assert overflows(stage, exercise=replace(first, phase=LessonPhase.DONE, text=lesson.summary)) == []
        for step in lesson.steps:
            actions = () if step.options else (LessonAction.HINT, LessonAction.END_TURN, LessonAction.AGAIN)
            task = replace(first, text=step.task, options=step.options, actions=actions)
            retry = phrase("{why} {how}", why=step.retry or "", how=PUT_BACK)
            words = max(step.praise, retry, step.hint, step.intro or "", key=lambda text: len(str(text)))
            after = replace(
                first, phase=LessonPhase.WRONG, text=words, options=(), actions=(LessonAction.NEXT,)
            )
            assert overflows(stage, exercise=task) + overflows(stage, exercise=after) == []


def test_text_that_cannot_fit_is_reported():
    stage = staged("reversi")
    assert overflows(stage, game=replace(stage.state.game, prompt=Text("word " * 190))) == ["word " * 190]


@pytest.mark.parametrize("name", ["W" * 300, "a\x00b\n\t😀{x}", "\udcff"])
def test_any_name_from_a_file_can_be_drawn(name):
    stage = staged("tracker")
    view = stage.state.game
    assert overflows(stage, game=replace(view, options=replace(view.options, white_name=name))) == []
    assert name in stage.ui.canvas.written
