"""The first start: choose a language, aim the camera, and try each button and light."""

from functools import partial

from companion.language import LANGUAGES, N_, _
from companion.referee.commands import Button
from companion.screen.boards.pieces import draw_badge
from companion.screen.footer import BUTTON_NAMES, draw_button
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, MINT, QUIET
from companion.screen.pages.camera import CameraPage
from companion.screen.pages.set_check import SetCheckPage
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Item, Menu, Paragraph, draw_choices, draw_heading, draw_paragraphs

LIGHTS = {
    "white": (N_("White's light"), N_("Is White's light on?")),
    "black": (N_("Black's light"), N_("Is Black's light on?")),
    "warning": (N_("The warning light"), N_("Is the warning light on?")),
    "sight": (N_("The camera light"), N_("Is the camera light on?")),
    "buzzer": (N_("The buzzer"), N_("Did you hear a beep?")),
}


def _go_on(ui: Ui, page: Page) -> None:
    ui.close()
    ui.open(page)


def _finish(ui: Ui) -> None:
    ui.change_settings(first_start_done=True)
    ui.close(1)


class Welcome(Menu):
    borrows_board = True

    def title(self, ui: Ui) -> str:
        return "Welcome! Velkommen!"

    def items(self, ui: Ui) -> list[Item]:
        languages = [Item(name, partial(self._begin, ui, code), "right") for code, name in LANGUAGES.items()]
        large = ui.snapshot.settings.theme == "large"
        theme = partial(ui.change_settings, theme="standard" if large else "large")
        return [
            *languages,
            Item(_("Large and clear"), theme, "tick" if large else "eye"),
            Item(_("Turn the screen"), partial(self._turn, ui), "flip"),
        ]

    def footnote(self, ui: Ui) -> str:
        return _("Next we aim the camera, check your set, and try the buttons.")

    def controls(self, ui: Ui) -> dict[Button, Control]:
        return super().controls(ui) | {Button.HELP: Control(_("Skip"), partial(_finish, ui))}

    def back(self, ui: Ui) -> None:
        _finish(ui)

    def _begin(self, ui: Ui, language: str) -> None:
        ui.change_settings(language=language)
        ui.open(AimPage())

    def _turn(self, ui: Ui) -> None:
        ui.change_settings(rotation=(ui.snapshot.settings.rotation + 180) % 360)


class AimPage(CameraPage):
    def further(self, ui: Ui) -> list[Item]:
        return []

    def done(self, ui: Ui) -> None:
        ui.open(_after_the_camera(ui) if ui.snapshot.sight is None else SetCheckPage(_checked))


def _checked(ui: Ui) -> None:
    _go_on(ui, _after_the_camera(ui))


def _after_the_camera(ui: Ui) -> Page:
    return ButtonTest() if ui.snapshot.gpio else Ready([])


class ButtonTest(Page):
    def __init__(self) -> None:
        self.pressed: set[Button] = set()

    def draw(self, ui: Ui, area: Box) -> None:
        area = draw_heading(ui.canvas, area, _("Press each of the four buttons"))
        area = draw_choices(ui, area, [Item(_("Skip"), partial(self._done, ui))])
        foot, area = area.cut_bottom(44)
        ui.canvas.text(
            _("If one does nothing, press another a second time to go on."), foot, 18, QUIET, across=MIDDLE
        )
        for (button, name), card in zip(BUTTON_NAMES.items(), area.columns(4, GAP), strict=True):
            ui.canvas.rect(card, CARD)
            draw_button(ui.canvas, button, card.at(0.5, 0.42), 48)
            ui.canvas.text(_(name), card.cut_bottom(80)[0], 26, bold=True, across=MIDDLE)
            if button in self.pressed:
                draw_badge(ui.canvas, "tick", card.at(0.76, 0.22), 24, MINT)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        return {
            button: Control(
                _("Go on") if button in self.pressed else _("Press"), partial(self._press, ui, button)
            )
            for button in Button
        }

    def _press(self, ui: Ui, button: Button) -> None:
        again = button in self.pressed
        self.pressed.add(button)
        if again or len(self.pressed) == len(Button):
            self._done(ui)

    def _done(self, ui: Ui) -> None:
        silent = [_(name) for button, name in BUTTON_NAMES.items() if button not in self.pressed]
        failed = [_("The {name} button").format(name=name) for name in silent] if self.pressed else []
        _go_on(ui, LightTest(failed))


class LightTest(Page):
    def __init__(self, failed: list[str]) -> None:
        self.failed, self.left = failed, list(LIGHTS)
        self._lit: str | None = None

    @property
    def stage(self) -> object:
        return self._lit

    def follow(self, ui: Ui) -> None:
        if self._lit != self.left[0]:
            self._lit = self.left[0]
            ui.app.devices.test(frozenset({self._lit}))

    def draw(self, ui: Ui, area: Box) -> None:
        count = f"{len(LIGHTS) - len(self.left) + 1}/{len(LIGHTS)}"
        area = draw_heading(ui.canvas, area, _("Lights and sound"), count)
        answers = [
            Item(_("Yes"), partial(self._answer, ui, True)),
            Item(_("No"), partial(self._answer, ui, False)),
        ]
        card = draw_choices(ui, area, answers, columns=2)
        ui.canvas.rect(card, CARD)
        draw_icon(ui.canvas, "sound" if self.left[0] == "buzzer" else "bulb", card.at(0.5, 0.33), 96, GOLD)
        ui.canvas.text(_(LIGHTS[self.left[0]][1]), card.cut_bottom(130)[0], 34, bold=True, across=MIDDLE)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        return {
            Button.WHITE: Control(_("Yes"), partial(self._answer, ui, True)),
            Button.BLACK: Control(_("No"), partial(self._answer, ui, False)),
            Button.CUBE: Control(_("Again"), partial(ui.app.devices.test, frozenset(self.left[:1]))),
            Button.HELP: Control(_("Back"), ui.close),
        }

    def _answer(self, ui: Ui, works: bool) -> None:
        name, _question = LIGHTS[self.left.pop(0)]
        self.focus = 0
        if not works:
            self.failed.append(_(name))
        if not self.left:
            _go_on(ui, Ready(self.failed))

    def leave(self, ui: Ui) -> None:
        ui.app.devices.test(None)


class Ready(Page):
    def __init__(self, failed: list[str]) -> None:
        self.failed = failed

    def draw(self, ui: Ui, area: Box) -> None:
        card = draw_choices(ui, area, [Item(_("Done"), partial(_finish, ui))])
        ui.canvas.rect(card, CARD)
        icon, words = card.inset(40, 14).cut_top(90)
        draw_icon(
            ui.canvas, "warning" if self.failed else "tick", icon.centre, 64, GOLD if self.failed else MINT
        )
        if self.failed:
            lines = [
                Paragraph(_("Check the wiring of:"), 32, bold=True),
                Paragraph(", ".join(self.failed), 22, GOLD),
                Paragraph(
                    _("Switch off first. An LED lights only with its long leg towards the pin."), 20, QUIET
                ),
            ]
        else:
            keys = _("No buttons are connected, so use touch or a keyboard.")
            begin = _("Set out the pieces, and the game begins by itself.")
            if ui.snapshot.sight is None:
                begin = _(
                    "There is no camera, but you can play on the screen, take lessons and roll the dice."
                )
            lines = [
                Paragraph(_("Ready to play"), 36, bold=True),
                Paragraph(begin, 24),
                Paragraph(_("Hold Help for the menu.") if ui.snapshot.gpio else keys, 22, QUIET),
            ]
        draw_paragraphs(ui.canvas, words, lines, gap=12, across=MIDDLE, down=0.3)
