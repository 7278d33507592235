"""A scripted match of backgammon: the cube, concessions, and setting up between the games."""

from functools import partial

from companion.referee.commands import Button
from companion.rules.backgammon import Match, Position, Refusal, Result, Rules, Variant
from companion.rules.player import Player
from tools.games.backgammon import HABITS, PLAYED_PAST, SLIPS, WITH_REAL_DICE, next_incident, play_turn
from tools.games.gestures import Gestures, Habits
from tools.games.players import chosen_turn, lead, roll, settled
from tools.games.script import DISTURBANCES, Script

INCIDENTS = 0.4  # the share of turns that bring one
DOUBLING, DROPPING = 0.09, 0.25  # leads in the race


def match_script(seed: int) -> Script:
    """One seed in five has electronic dice and cube buttons. Nackgammon has to be known by its set-up."""
    habits, length = Habits.of(seed), 5 if seed % 3 == 0 else 3
    settings = {"dice": "real" if seed % 5 else "electronic", "match_length": length}
    settings |= {"backgammon_variant": "tavla"} if habits.variant is Variant.TAVLA else {}
    script = Script("backgammon", seed, partial(habits.table, seed), settings)
    rules = Rules(length, crawford=habits.variant.has_cube, variant=habits.variant)
    _Match(Gestures(script, habits), Match(rules)).play()
    return script


class _Match:
    def __init__(self, table: Gestures, match: Match) -> None:
        self.table, self.match, self.rng = table, match, table.rng
        self.coming: list[str] = []
        self.due: list[str] = []
        table.scene |= {"cube": table.cube_at(None, 1)}

    def play(self) -> None:
        table = self.table
        table.wait(2.5)
        while not self.match.winner:
            result = self._game()
            table.script.results.append({"winner": result.winner.value, "points": result.points})
            self.match = self.match.scored(result)
            table.note("setting up")
            table.set_up(None if self.match.crawford else table.cube_at(None, 1))

    def _game(self) -> Result:
        table, rng = self.table, self.rng
        player, position, opening = rng.choice(list(Player)), table.habits.variant.start, True
        concedes, skips = rng.random() < 0.6, rng.random() < 0.5
        plays_opening = table.habits.variant.plays_opening_roll
        while True:
            if not opening and (result := self._cube(player, position)):
                return result
            if position.closed_out and skips and not table.electronic:
                table.note("closed out, no roll")
            else:
                first, second = rng.sample(range(1, 7), 2) if opening and plays_opening else roll(rng)
                turn = chosen_turn(rng, player, position, (first, second))
                kind = next_incident(table, turn, self._due()) if not opening else None
                kind = "opening tie" if opening and rng.random() < 0.17 else kind
                position = play_turn(table, turn, kind, opening)
            if position.win:
                return self.match.result(player, position.win)
            player, position, opening = player.opponent, position.swapped(), False
            if concedes and not table.hurried and (outcome := settled(rng, player, position)):
                table.note("concession")
                return self.match.result(*outcome)

    def _due(self) -> list[str]:
        """Every kind of incident comes round before any comes again."""
        if not self.coming:
            self.coming = [*SLIPS, *PLAYED_PAST, "checkers swapped", "illegal double", *HABITS, *DISTURBANCES]
            self.coming += ["lamp", "lean in", "darkness", *WITH_REAL_DICE * (not self.table.electronic)]
            self.rng.shuffle(self.coming)
        if self.rng.random() < INCIDENTS and (kind := self.coming.pop()) not in self.due:
            self.due.append(kind)
        return self.due

    def _cube(self, player: Player, position: Position) -> Result | None:
        """The result, if a double is dropped."""
        table, refusal = self.table, self.match.why_not_double(player, player)
        if table.hurried:
            return None
        if refusal is Refusal.NOT_YOUR_CUBE and "illegal double" in self.due and not table.electronic:
            self._illegal_double(player)
        if refusal or lead(position) < DOUBLING or self.rng.random() < 0.7:
            return None
        taker, value = player.opponent, self.match.cube.value * 2
        if table.electronic:
            table.press(Button.CUBE)
            if position.closed_out and not self.match.why_not_double(taker, taker):
                table.press(Button(player))  # the answer to "Who doubles?"
        else:
            table.reach(player, table.carrying_cube(table.cube_on_field(value)))
        table.cube_action("double", player)
        self.match = self.match.double(player)
        table.wait(1.6, 3.0)
        if lead(position) > DROPPING * self.rng.uniform(0.5, 2):
            table.cube_action("drop", taker)
            if table.electronic:
                table.press(Button.CUBE)
            return self.match.drop()
        if table.electronic:
            table.press(Button(taker))
        table.reach(taker, table.carrying_cube(table.cube_at(taker, value)))
        table.cube_action("take", taker)
        self.match = self.match.take()
        table.wait(0.8, 1.4)
        return None

    def _illegal_double(self, player: Player) -> None:
        table, lay = self.table, self.table.scene["cube"]
        self.due.remove("illegal double")
        table.note("illegal double")
        table.reach(player, table.carrying_cube(table.cube_on_field(self.match.cube.value * 2)))
        table.fault("illegal double", player.opponent, table.carrying_cube(lay))
        table.wait(1.0, 1.6)
