"""A scripted game of Reversi."""

from collections.abc import Mapping
from itertools import accumulate

from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant, squares_in
from tools.games.script import DISTURBANCES, Director, Scene, Script, Spot, Touch
from tools.simulator.table import ReversiTable

VARIANTS = {
    "standard": Variant(),
    "reverse": Variant(reverse=True),
    "6x6": Variant(6),
    "10x10": Variant(10),
    "white_starts": Variant(first=Player.WHITE),
}
SLIPS = (
    "illegal square",
    "wrong colour",
    "out of turn",
    "missed flip",
    "extra flip",
    "disc removed",
    "knocked aside",
)
PLAYED_PAST = ("missed flip, played past", "extra flip, played past")
HABITS = ("slow flips", "quick reply", "take-back", "flips first")


def reversi_script(
    seed: int, variant: str | None = None, incidents: Mapping[int, str] | None = None
) -> Script:
    """The seed chooses whatever is not given. `incidents` are by the number of moves made before them."""
    variant = variant or (["standard"] * 6 + list(VARIANTS)[1:])[seed % 10]
    size = VARIANTS[variant].size
    script = Script(
        "reversi", seed, lambda resolution: ReversiTable(seed, size, resolution), {"variant": variant}
    )
    _Game(script, Position.start(VARIANTS[variant])).play(incidents)
    return script


class _Game(Director):
    def __init__(self, script: Script, position: Position) -> None:
        super().__init__(script, _scene(position))
        self.position = position
        self._child = Player.WHITE if script.seed % 3 == 1 else None  # who lifts each disc to turn it
        self._lawful: Position | None = None  # what the last move should have left, if it was a slip

    def play(self, incidents: Mapping[int, str] | None) -> None:
        rng, script = self.rng, self.script
        kinds = [*rng.sample(SLIPS, 5), *HABITS, *DISTURBANCES, "lamp", "lean in", "quick reply"]
        kinds += [rng.choice(PLAYED_PAST), "darkness"]
        plan = self.schedule(kinds, self.position.empties) if incidents is None else incidents
        due: list[str] = []
        self.wait(2.0)
        while not self.position.is_over:
            if kind := plan.get(len(script.moves)):
                due.append(kind)
            self._turn(due)
        script.results.append({player.value: self.position.count(player) for player in Player})
        self.wait(2.0)
        if incidents is None:
            self.note("clearing up")
            cleared = self.position
            for half in (range(0, self.position.size**2 // 2), range(self.position.size**2)):
                for square in half:
                    cleared = cleared.with_disc(square, None)
                self.reach(Player.BLACK, [self._touch(half[len(half) // 2], cleared)])
                self.wait(1.5)
            self.reach(Player.WHITE, [self._touch(0, Position.start(self.position.variant))])
            self.wait(1.5)

    def _turn(self, due: list[str]) -> None:
        """One move, with the first incident due if this position has room for it."""
        position, kind = self.position, due[0] if due and not self.hurried else None
        player, square = position.turn, self._choose()
        touches = self._touches(position, square)
        slip = kind and kind.removesuffix(", played past")
        wrong = self._wrong(slip, square) if slip in SLIPS else None
        # Two unseen moves by one player would leave their order unknown.
        quick = kind == "quick reply" and bool(position.play(square).legal_moves)
        if kind in (*DISTURBANCES, "darkness"):
            self.disturb(due.pop(0), player)
        elif wrong or kind in HABITS:
            self.note(due.pop(0))
        if slip and wrong and kind in PLAYED_PAST:
            self._play_past(slip, square, *wrong)
            return
        if kind and wrong:
            if self._slip(kind, square, *wrong):
                touches = []
        elif kind == "take-back":
            other = self.rng.choice(position.legal_moves)
            if not position.after(other).is_over:
                self.reach(player, self._touches(position, other))
                self.wait(1.5, 2.5)
                self.reach(player, [self._touch(other, position)])
                self.wait(1.2, 2.0)
        elif kind == "slow flips":
            *slow, last = self._touches(position, square, most=4)
            for touch in slow:
                self.reach(player, [touch])
                self.wait(0.6, 2.4)
            touches = [last]
        elif kind == "flips first":
            self.reach(player, [self._touch(square, position.play(square).with_disc(square, None))])
            self.wait(0.5, 1.5)
            touches = touches[-1:]
        elif player is self._child and not quick:
            touches = self._lifting(position, square)
        if touches:
            self.reach(player, touches)
        self.moved(player, not quick, move=position.name(square), flipped=len(position.flips(square)))
        self.position = position.after(square)
        if not quick:
            self.wait(0.8, 1.6)

    def _lifting(self, position: Position, square: Square) -> list[Touch]:
        """Each disc is taken off the board, turned in the hand and put back. Returns the last touch."""
        player, touches = position.turn, [self._touch(square, position.with_disc(square, position.turn))]
        table = position.with_disc(square, player)
        for disc in position.flips(square):
            self.reach(player, touches)
            self.wait(0.2, 2.5)
            self.reach(player, [self._touch(disc, table.with_disc(disc, None))])
            self.wait(0.2, 1.8)
            touches = [self._touch(disc, table := table.with_disc(disc, player))]
        return touches

    def _choose(self) -> Square:
        """Not a reply that happens to undo the slip before it, as that would leave nothing to warn of."""
        position, lawful, self._lawful = self.position, self._lawful, None
        moves = [
            n
            for n in position.legal_moves
            if not (lawful and lawful.flips(n) and lawful.play(n) == position.play(n))
        ]
        return self.rng.choice(moves or position.legal_moves)

    def _play_past(self, kind: str, square: Square, at: Square, table: Position) -> None:
        position, player = self.position, self.position.turn
        self.reach(player, [self._touches(position, square)[0], self._touch(at, table)])
        self.left_standing(kind)
        flipped = (table.discs(player) & position.discs(player.opponent)).bit_count()
        self.moved(player, False, move=position.name(square), flipped=flipped)
        self.position, self._lawful = table.past_any_pass(), position.after(square)
        self.wait(0.8, 1.6)

    def _slip(self, kind: str, square: Square, at: Square, table: Position) -> bool:
        """Make the slip and mend it. True if that has also made the move."""
        position, player = self.position, self.position.turn
        made = kind in ("missed flip", "extra flip", "wrong colour")
        scene = _scene(table)
        if kind == "knocked aside":
            scene["astray"] = {divmod(at, position.size): (0.5, self.rng.uniform(-0.2, 0.2))}
        first = self._touches(position, square)[:1] * (kind.endswith("flip"))
        self.reach(
            player.opponent if kind == "out of turn" else player, [*first, Touch(self._spot(at), scene)]
        )
        mended = position.play(square) if made else position
        self.fault(kind, player, [self._touch(at, mended)], seconds=8.0 if kind == "missed flip" else 4.2)
        if not made:
            self.wait(1.0, 1.6)
        return made

    def _wrong(self, kind: str | None, square: Square) -> tuple[Square, Position] | None:
        """Where the slip is and the table it leaves, chosen so that it can have only this one name."""
        position, player = self.position, self.position.turn
        theirs, after = position.with_turn(player.opponent), position.play(square)
        empty = [n for n in range(position.size**2) if not position.at(n)]
        last = [position.square(move["move"]) for move in self.script.moves[-2:]]
        old = [n for n in squares_in(position.black | position.white) if n not in last]
        choices = {
            "illegal square": [(n, position.with_disc(n, player)) for n in empty if not position.flips(n)],
            "wrong colour": [(square, position.with_disc(square, player.opponent))]
            * (not theirs.flips(square)),
            "out of turn": [(n, theirs.play(n)) for n in theirs.legal_moves],
            "missed flip": [(n, after.with_disc(n, player.opponent)) for n in position.flips(square)],
            "extra flip": [(n, after.with_disc(n, player)) for n in squares_in(after.discs(player.opponent))],
            "disc removed": [(n, position.with_disc(n, None)) for n in old],
            "knocked aside": [(n, position) for n in old if n + 1 in empty and (n + 1) % position.size],
        }[kind or ""]
        return self.rng.choice(choices) if choices else None

    def _touches(self, position: Position, square: Square, most: int = 2) -> list[Touch]:
        """Put the disc down, and flip in at most so many goes."""
        squares = (square, *position.flips(square))
        tables = list(
            accumulate(squares, lambda table, n: table.with_disc(n, position.turn), initial=position)
        )[1:]
        goes = sorted({0, *(round((len(squares) - 1) * go / most) for go in range(1, most + 1))})
        return [self._touch(squares[index], tables[index]) for index in goes]

    def _spot(self, square: Square) -> Spot:
        row, column = divmod(square, self.position.size)
        return (column + 0.5) / self.position.size, (row + 0.5) / self.position.size

    def _touch(self, square: Square, table: Position) -> Touch:
        return Touch(self._spot(square), _scene(table))


def _scene(position: Position) -> Scene:
    return {"rows": position.rows}
