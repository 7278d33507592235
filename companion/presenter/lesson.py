"""The scene of a lesson or a puzzle."""

from dataclasses import dataclass

from companion.analysis.diagram import Diagram
from companion.language import N_, _
from companion.presenter.choices import Choice, Spot
from companion.presenter.colours import Colours
from companion.presenter.games import PRESENTERS, colours_of, picture_of
from companion.presenter.pictures import Picture, ShownDie, spending
from companion.presenter.wording import BLIND
from companion.teaching.views import LessonAction, LessonPhase, LessonView, PickOption, PickPlace
from vision.evidence import Look, Sight

ACTIONS = {
    LessonAction.NEXT: N_("Next"),
    LessonAction.HINT: N_("Hint"),
    LessonAction.END_TURN: N_("Done"),
    LessonAction.AGAIN: N_("Put back"),
}
NEXT = {
    LessonPhase.SET_UP: N_("Use the screen"),
    LessonPhase.WRONG: N_("Try again"),
    LessonPhase.DONE: N_("Next lesson"),
}
HEADINGS = {
    LessonPhase.INTRO: (N_("Good to know"), "info"),
    LessonPhase.SET_UP: (N_("Set this up"), "camera"),
    LessonPhase.TASK: (N_("Your turn"), "play"),
    LessonPhase.RIGHT: (N_("Right!"), "tick"),
    LessonPhase.WRONG: (N_("Not quite"), "cross"),
    LessonPhase.DONE: (N_("Well done!"), "star"),
}


@dataclass(frozen=True)
class LessonScene:
    step: str  # differs for each exercise
    phase: LessonPhase
    title: str
    count: str
    progress: float
    heading: str
    icon: str
    text: str
    spoken: str
    board: Picture
    colours: Colours
    dice: tuple[ShownDie, ...]
    spots: tuple[Spot, ...]
    options: tuple[Choice, ...]  # the answers to a question
    actions: tuple[Choice, ...]  # the main one first
    hint: Choice | None
    position: str  # to study, if there is one


def lesson_scene(view: LessonView, sight: Sight | None = None, look: Look | None = None) -> LessonScene:
    game, picture, (heading, icon) = view.diagram.game, picture_of(view.diagram), HEADINGS[view.phase]
    if view.phase is LessonPhase.SET_UP and sight in BLIND:
        heading, icon = BLIND[sight], "blind"
    places = PRESENTERS[game].diagram_places(picture)
    actions = {action: Choice(_label(action, view), action) for action in view.actions}
    hint = actions.pop(LessonAction.HINT, None)
    return LessonScene(
        f"{view.name} {view.step}",
        view.phase,
        str(view.title),
        f"{view.step}/{view.steps}",
        (view.step - (view.phase not in (LessonPhase.RIGHT, LessonPhase.DONE))) / view.steps,
        _(heading),
        icon,
        str(view.text),
        _spoken(view),
        picture,
        colours_of(game, look.palette if look and look.game == game else None),
        dice_of(view.diagram),
        tuple(
            Spot(*places[each], PickPlace(each), each in view.places)
            for each in dict.fromkeys([*view.places, *places])
        ),
        tuple(Choice(str(option), PickOption(nth)) for nth, option in enumerate(view.options)),
        tuple(actions.values()),
        hint,
        view.position,
    )


def dice_of(diagram: Diagram) -> tuple[ShownDie, ...]:
    return spending(diagram.dice, diagram.dice * 2 if diagram.dice_left is None else diagram.dice_left)


def _label(action: LessonAction, view: LessonView) -> str:
    if view.phase is LessonPhase.DONE and view.last:
        return _("Finish")
    return _(NEXT[view.phase] if action is LessonAction.NEXT and view.phase in NEXT else ACTIONS[action])


def _spoken(view: LessonView) -> str:
    if not view.options:
        return str(view.text)
    *first, last = map(str, view.options)
    return f"{view.text} " + _("{first}, or {last}?").format(first=", ".join(first), last=last)
