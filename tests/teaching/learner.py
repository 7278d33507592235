"""A child who knows no rules, and does only what the screen and the voice say.

`python -m tests.teaching.learner FOLDER [SEEDS]` plays every kind of first game, and writes its transcript
and pictures.
"""

import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from unittest.mock import patch

import pygame

from companion.app.eye import Glimpse
from companion.language import LANGUAGES, _
from companion.presenter.listing import GAMES
from companion.presenter.pictures import Mark
from companion.referee.layout import BAR_PLACE, Layout
from companion.rules.backgammon import CHECKERS, Position
from companion.rules.player import Player
from companion.settings import Settings, data_folder, save_settings
from tests.app.rig import running
from tests.referee.tables import backgammon_look, die, reversi_look
from vision.evidence import Sight

WAYS = ("touch", "buttons", "board")
PATIENCE = 30  # looks at a screen that asks nothing new, before the child gives up


class Ear:
    """Takes the place of the speaker."""

    trouble = None

    def __init__(self, transcript):
        self.transcript = transcript

    def read(self, line):
        self.transcript.append(("voice", line.words))

    def warm_up(self, language):
        pass

    def close(self):
        pass


class Learner:
    """Works the screen by touch. It understands the sentences of `orders`, and reads the board's marks."""

    where = "On the screen"

    def __init__(self, rig, seed, pictures=None):
        self.rig, self.rng, self.pictures = rig, random.Random(seed), pictures
        self.transcript, self.scenes = [], []
        rig.app.speaking.reader = Ear(self.transcript)

    @property
    def ui(self):
        return self.rig.screen.ui

    @property
    def orders(self):
        """The first that is on the screen is obeyed."""
        return {
            "Take back": lambda: self.press(self.rng.choice(["Take back", "Play on"])),
            "Choose an empty square with a dot.": lambda: self.choose_marked(Mark.LEGAL),
            "Choose a checker with a ring.": lambda: self.choose_marked(Mark.LEGAL),
            "Choose a plus, to move it there.": lambda: self.choose_marked(Mark.PLACE),
            "Press Roll. The higher die begins.": lambda: self.press("Roll"),
            "Your turn. Press Roll.": lambda: self.press("Roll"),
            "A tie: roll again.": lambda: self.press("Roll"),
            "Press Done.": lambda: self.press("Done"),
        }

    def begin(self, game, opponent="The companion"):
        self.choose(_("First game"))
        self.choose(_(GAMES[game]))
        self.choose(_(opponent), nth=-(self.where == "On the screen"))

    def play(self):
        """Until the screen says to look back."""
        before, idle = None, 0
        while not self.reads("Press “Look back”, and we go through the game together."):
            self.look()
            idle = idle + 1 if self.rig.scene == before else 0
            assert idle < PATIENCE and len(self.scenes) < 2000, f"stuck: {self.transcript[-8:]}"
            before = self.rig.scene
            if order := next((each for each in self.orders if self.reads(each)), None):
                self.orders[order]()
            else:
                self.wait(1.1)
        self.look()

    def look_back(self):
        self.press("Look back")
        self.wait()
        self.look()

    def reads(self, sentence):
        return any(_(sentence) in text for text in self.ui.canvas.written)

    def wait(self, seconds=0.6):
        for share in (0, 1, 0):
            self.rig.wait(seconds * share)
            self.rig.table.tutor._thinker._thread.submit(int).result()

    def look(self):
        canvas = self.ui.canvas
        assert canvas.overflows == []
        self.scenes.append(self.rig.scene)
        sentences = " | ".join(text for text in canvas.written if text.endswith((".", "!", "?")))
        if self.pictures and ("screen", sentences) not in self.transcript:
            pygame.image.save(pygame.display.get_surface(), self.pictures / f"{len(self.scenes):03}.png")
        self.transcript.append(("screen", sentences))

    def marked(self, kind):
        board = self.rig.scene.board
        places = [place for place, mark in board.marks.items() if mark is kind]
        return [each if isinstance(each, int) else each[0] * len(board.rows) + each[1] for each in places]

    def fancy(self, places):
        """Any square. Of points, mostly the one with the highest number: the arrow begins there."""
        board = self.rig.scene.board
        if board.game == "reversi" or self.rng.random() < 0.2:
            return self.rng.choice(places)
        return max(places, key=lambda place: board.layout.point(board.player, place))

    def choose_marked(self, kind):
        place = self.fancy(self.marked(kind) or self.marked(Mark.PLACE) or self.marked(Mark.NOTICE))
        self.choose(next(spot.label for spot in self.rig.scene.spots if spot.place == place))

    def choose(self, name, nth=0):
        self.transcript.append(("child", name))
        self.take([index for index, each in enumerate(self.ui.targets) if each.name == name][nth])

    def take(self, index):
        self.touch(self.ui.targets[index].box)

    def press(self, label):
        controls = self.ui.page.controls(self.ui)
        button = next(button for button, control in controls.items() if control.label == _(label))
        self.transcript.append(("child", _(label)))
        if wait := self.ui.guard.wait(button, self.rig.clock()):  # it is dim meanwhile
            self.rig.wait(wait + 0.01)
        self.push(button)

    def push(self, button):
        self.touch(next(each.box for each in self.ui.shortcuts if each.name == button))

    def touch(self, box):
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=box.centre, button=1, touch=False))
        self.wait()


class ButtonLearner(Learner):
    def take(self, index):
        while self.ui.page.focus != index:
            self.rig.press("black", after=0)
        self.push("cube")

    def push(self, button):
        self.rig.press(button, after=0)
        self.wait()


class BoardLearner(ButtonLearner):
    """Has real pieces and dice, which begin in their box."""

    where = "On your own board"

    def __init__(self, rig, seed, pictures=None):
        super().__init__(rig, seed, pictures)
        self.discs, self.checkers, self.dice, self.held = {}, Counter(), [], None
        rig.table.feed.sight, rig.table.feed.now = Sight.CLEAR, lambda: rig._skipped

    @property
    def orders(self):
        return {
            **super().orders,
            "Put the board back as shown.": self.copy_picture,
            "Put it right as the picture shows.": self.copy_picture,
            "Set out four discs as shown.": self.copy_picture,
            "Set out the checkers as shown.": self.copy_picture,
            "Please move my checkers as the arrows show.": self.copy_picture,
            "Flip the discs that have an arrow.": self.flip,
            "Please put my disc on the plus.": lambda: self.put_disc(Mark.PLACE),
            "Put your disc on an empty square with a dot.": lambda: self.put_disc(Mark.LEGAL),
            "Who rolled the higher die? Press that player's button.": self.say_who_begins,
            "Roll one die for you, and one for me.": self.roll,
            "Roll one die each to see who starts.": self.roll,
            "A tie: roll again.": self.roll,
            "Your turn. Roll the dice on the board.": self.roll,
            "Please roll the dice for me.": self.roll,
            "Try the move that the board shows.": self.follow_hint,
            "Show move": lambda: self.press("Show move"),
            "Put it down on a plus.": self.put_down,
            "Lift a checker with a ring.": self.lift,
            "Pick up the dice.": self.pick_up,
            "Move, and then pick up the dice.": self.pick_up,
            "Move, and then press Done.": lambda: self.press("Done"),
        }

    @property
    def colour(self):
        """Of the card that is lit."""
        return next(card.player for card in self.rig.scene.cards if card.lit)

    def begin(self, game, opponent="The companion"):
        self.game = game
        super().begin(game, opponent)
        self.show("opens the board")

    def show(self, deed):
        self.transcript.append(("child", deed))
        if self.game == "reversi":
            marks = {Player.BLACK: "B", Player.WHITE: "W", None: "."}
            look = reversi_look(["".join(marks[self.discs.get((r, c))] for c in range(8)) for r in range(8)])
        else:
            sides = ([self.checkers[side, Layout().place(side, n)] for n in range(1, 26)] for side in Player)
            counts = dict(zip(Player, ((CHECKERS - sum(side), *side) for side in sides), strict=True))
            look = backgammon_look(Position(counts[Player.WHITE], counts[Player.BLACK]), self.dice)
        self.rig.table.feed.look = look
        self.rig.table.session.see(Glimpse(self.rig.table.feed.now(), Sight.CLEAR, look))
        self.wait(1.1)

    def copy_picture(self):
        board = self.rig.scene.board
        if self.game == "reversi":
            self.discs |= {cell: None for cell, mark in board.marks.items() if mark is Mark.REMOVE}
            self.discs |= board.wanted
        else:
            for arrow in board.arrows:
                self.checkers[arrow.player, arrow.start] -= 1
                self.checkers[arrow.player, arrow.end] += 1
            for arrow in board.arrows:
                self.hit(arrow.player, arrow.end)
        self.show("does as the picture shows")

    def put_disc(self, kind):
        self.discs[divmod(self.rng.choice(self.marked(kind) or self.marked(Mark.PLACE)), 8)] = self.colour
        self.show("puts down a disc")

    def flip(self):
        for cell in (divmod(place, 8) for place in self.marked(Mark.FLIP)):
            self.discs[cell] = self.discs[cell].opponent
        self.show("flips")

    def roll(self):
        if any(each.label == _("Roll") for each in self.rig.scene.buttons.values()):
            self.press("Roll")
        else:
            self.throw()

    def throw(self):
        if self.dice:
            self.pick_up()
        x, y = self.rng.uniform(0.1, 0.3) + self.rng.choice([0, 0.5]), self.rng.uniform(0.42, 0.56)
        self.faces = {side: self.rng.randint(1, 6) for side in Player}
        self.dice = [die(x + 0.07 * nth, y, face) for nth, face in enumerate(self.faces.values())]
        self.show(f"rolls {list(self.faces.values())}")

    def say_who_begins(self):
        self.push(max(self.faces, key=self.faces.get))

    def pick_up(self):
        self.dice = []
        self.show("picks up the dice")

    def lift(self):
        self.held, place = self.colour, self.fancy(self.marked(Mark.LEGAL) or [BAR_PLACE])
        if self.checkers[self.held, place] > 5 and self.reads(
            "From a tall pile, count for yourself or press Hint."
        ):
            self.press("Hint")
        else:
            self.checkers[self.held, place] -= 1
            self.show("lifts a checker")

    def follow_hint(self):
        self.copy_picture()
        if self.dice:
            self.pick_up()
        else:
            self.press("Done")

    def put_down(self):
        place = self.fancy(self.marked(Mark.PLACE))
        self.checkers[self.held, place] += 1
        self.hit(self.held, place)
        self.show("puts it down")

    def hit(self, player, place):
        """Only when told to."""
        told = (
            "If you hit a checker, put that one on the bar in the middle.",
            "Put the checker that I hit on the bar in the middle.",
        )
        if any(map(self.reads, told)) and place < BAR_PLACE and self.checkers[player.opponent, place] == 1:
            self.checkers[player.opponent, place] -= 1
            self.checkers[player.opponent, BAR_PLACE] += 1


@contextmanager
def learner(way, language, seed=1, pictures=None, **settings):
    """At the home screen, with seeded dice and the built-in engines, which play alike everywhere."""
    save_settings(Settings(first_start_done=True, language=language, **settings), data_folder())
    with running() as rig:
        rig.stop_time()
        dice = random.Random(f"dice {seed}")
        rig.table.session.dispatcher._throw = lambda: dice.randint(1, 6)
        rig.table.tutor._coach._opponent._rng.seed(seed)
        rig.table.tutor._thinker._engines.close()
        child = dict(zip(WAYS, (Learner, ButtonLearner, BoardLearner), strict=True))[way](rig, seed, pictures)
        child.wait()
        yield child


def main(folder, seeds="1"):
    for seed, game, way, language in product(range(1, int(seeds) + 1), GAMES, WAYS, LANGUAGES):
        (place := Path(folder, f"{game}-{way}-{language}-{seed}")).mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory() as data,
            patch.dict(os.environ, COMPANION_DATA=data, SDL_VIDEODRIVER="dummy"),
            learner(way, language, seed, place) as child,
        ):
            try:
                child.begin(game)
                child.play()
                child.look_back()
            finally:
                lines = (f"{who}: {what}\n" for who, what in child.transcript)
                (place / "transcript.txt").write_text("".join(lines), "utf-8")
            print(f"{place.name}: {child.rig.view.moves} moves. {child.transcript[-1][1]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
