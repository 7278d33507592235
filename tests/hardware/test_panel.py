import sys

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware import panel as module
from hardware.buzzer import Sound
from hardware.errors import NoPins
from hardware.panel import Light, Panel, PanelButton, PanelPress, header_chip
from hardware.rig import Wiring
from tests.hardware.waiting import eventually


@pytest.fixture
def pins():
    factory = MockFactory(revision="c04170", pin_class=MockPWMPin)
    factory.reset()  # pins are shared between factories
    yield factory
    factory.reset()


def tap(pin):
    pin.drive_low()
    pin.drive_high()


def test_presses_are_queued_in_order_and_debounced_briefly(pins):
    with Panel(Wiring(), pins) as panel:
        for number in (6, 5, 16, 26):
            tap(pins.pin(number))
        assert [press.button for press in panel.presses()] == ["black", "white", "cube", "help"]
        assert panel.presses() == []
        assert (pins.pin(5).bounce, pins.pin(5).pull) == (0.02, "up")


def test_holding_help_is_one_held_press_and_no_short_one(pins, monkeypatch):
    monkeypatch.setattr(module, "HOLD_SECONDS", 0.01)
    with Panel(Wiring(), pins) as panel:
        pins.pin(26).drive_low()
        assert eventually(panel.presses) == [PanelPress(PanelButton.HELP, held=True)]
        assert panel.down == [PanelButton.HELP]
        pins.pin(26).drive_high()
        assert panel.presses() == []


def test_a_button_pressed_while_the_pins_open_does_no_harm(pins, monkeypatch):
    listen = MockPWMPin._set_when_changed

    def listen_and_tap(pin, callback):
        listen(pin, callback)
        if callback:
            tap(pin)
            tap(pin)

    monkeypatch.setattr(MockPWMPin, "_set_when_changed", listen_and_tap)
    with Panel(Wiring(), pins) as panel:
        tap(pins.pin(5))
        assert panel.presses() == [PanelPress(PanelButton.WHITE)]


def test_just_the_named_leds_are_lit(pins):
    with Panel(Wiring(), pins) as panel:
        panel.light({Light.WHITE, Light.SIGHT})
        panel.light({"black", "sight"})
        assert [pins.pin(number).state for number in (17, 27, 22, 23)] == [0, 1, 0, 1]


@pytest.mark.parametrize(("kind", "level"), [("passive", 0.5), ("active", 1)])
def test_the_buzzer_plays_its_notes_and_falls_silent(pins, kind, level):
    with Panel(Wiring(buzzer_kind=kind), pins) as panel:
        pins.pin(12).clear_states()
        panel.play(Sound.REPAIRED)
        eventually(lambda: [change.state for change in pins.pin(12).states] == [0, level, 0, level, 0])


def test_parts_that_are_not_fitted_leave_their_pins_free(pins):
    with Panel(Wiring(buzzer=None, sight_led=None, cube_button=None), pins) as panel:
        panel.play(Sound.WARNING)
        panel.light(set(Light))
        for number in (12, 23, 16):
            LED(number, pin_factory=pins).close()
        assert pins.pin(17).state


def test_a_pin_in_use_is_named_and_the_others_are_given_back(pins):
    with LED(22, pin_factory=pins), pytest.raises(NoPins, match="GPIO22"):
        Panel(Wiring(), pins)
    Panel(Wiring(), pins).close()


def test_the_header_is_found_whatever_its_number(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "GPIO_DEVICES", tmp_path)
    (tmp_path / "gpiochip0").mkdir()
    with pytest.raises(NoPins, match="no Raspberry Pi pins"):
        Panel(Wiring())
    for number, names in [(10, b"brcm,brcmstb-gpio\0"), (15, b"raspberrypi,rp1-gpio\0")]:
        (tmp_path / f"gpiochip{number}/of_node").mkdir(parents=True)
        (tmp_path / f"gpiochip{number}/of_node/compatible").write_bytes(names)
    assert header_chip() == 15


def test_a_missing_lgpio_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(NoPins, match="python3-lgpio"):
        Panel(Wiring(chip=0))
