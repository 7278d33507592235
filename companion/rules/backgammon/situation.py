"""A whole moment of a match, and the IDs by which GNU Backgammon and eXtreme Gammon exchange one.

White is GNU Backgammon's player 0 and XG's top player.
"""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass

from companion.rules.backgammon.match import Cube, Match, Rules
from companion.rules.backgammon.position import Position, Win
from companion.rules.backgammon.steps import BAR, Dice, dice_to_play
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.text import phrase

PLAYERS = (Player.WHITE, Player.BLACK)
CENTRED, PLAYING = 3, 1
FIELD_BITS = {
    "cube": 4, "owner": 2, "turn": 1, "crawford": 1, "state": 3, "decider": 1, "doubled": 1, "resigned": 2,
    "first_die": 3, "second_die": 3, "length": 15, "white": 15, "black": 15, "no_jacoby": 1,
}  # fmt: skip
XG_SIDES = {Player.BLACK: 1, None: 0, Player.WHITE: -1}
XG_PATTERN = re.compile(
    r"(?:XGID=)?([-a-oA-O]{26}):(\d|1[0-5]):(-1|0|1):(-?1):(00|[1-6]{2}|[DBR])"
    r":(\d{1,5}):(\d{1,5}):([0-3]):(\d{1,5})(?::\d{1,2})?",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Situation:
    """The position is from the side of `turn`, who has rolled `dice` or has yet to roll."""

    position: Position
    match: Match = Match()
    turn: Player = Player.BLACK
    dice: Dice | None = None

    @property
    def match_id(self) -> str:
        match, (first_die, second_die) = self.match, self.dice or (0, 0)
        asker = match.resignation[0] if match.resignation else match.doubler
        fields = {
            "cube": match.cube.value.bit_length() - 1,
            "owner": PLAYERS.index(match.cube.owner) if match.cube.owner else CENTRED,
            "turn": PLAYERS.index(self.turn),
            "crawford": match.crawford,
            "state": PLAYING,
            "decider": PLAYERS.index(asker.opponent if asker else self.turn),
            "doubled": match.doubler is not None,
            "resigned": match.resignation[1] if match.resignation else 0,
            "first_die": first_die,
            "second_die": second_die,
            "length": match.rules.length,
            "white": match.white,
            "black": match.black,
            "no_jacoby": not match.rules.jacoby,
        }
        key = 0
        for name, bits in reversed(FIELD_BITS.items()):
            key = key << bits | min(fields[name], (1 << bits) - 1)
        return b64encode(key.to_bytes(9, "little")).decode()

    @classmethod
    def from_ids(cls, position_id: str, match_id: str) -> Situation:
        if not re.fullmatch(r"[A-Za-z0-9+/]{12}", match_id):
            raise Invalid(
                phrase(
                    "{match_id} is not a match ID: that has 12 letters, digits, + or /",
                    match_id=repr(match_id[:20]),
                )
            )
        key, fields = int.from_bytes(b64decode(match_id), "little"), {}
        for name, bits in FIELD_BITS.items():
            key, fields[name] = divmod(key, 1 << bits)
        if fields["owner"] == 2:
            raise Invalid(phrase("match ID {match_id} gives the cube to nobody", match_id=match_id))
        dice = fields["first_die"], fields["second_die"]
        if any(dice):
            dice_to_play(dice)
        turn, asker = PLAYERS[fields["turn"]], PLAYERS[fields["decider"]].opponent
        match = Match(
            Rules(fields["length"], jacoby=not fields["length"] and not fields["no_jacoby"]),
            fields["white"],
            fields["black"],
            Cube(1 << fields["cube"], None if fields["owner"] == CENTRED else PLAYERS[fields["owner"]]),
            crawford=bool(fields["crawford"]),
            doubler=turn if fields["doubled"] else None,
            resignation=(asker, Win(fields["resigned"])) if fields["resigned"] else None,
        )
        return cls(Position.from_id(position_id), match, turn, dice if any(dice) else None)

    @property
    def xgid(self) -> str:
        match, rules = self.match, self.match.rules
        black, white = self.position if self.turn is Player.BLACK else self.position.swapped()
        board = "".join(
            chr(ord("A") - 1 + black[place]) if place and black[place]
            else chr(ord("a") - 1 + white[BAR - place]) if place < BAR and white[BAR - place]
            else "-"
            for place in range(BAR + 1)
        )  # fmt: skip
        dice = "D" if match.doubler else "".join(map(str, self.dice or (0, 0)))
        options = rules.jacoby + 2 * rules.beavers if rules.money else int(match.crawford)
        cube = match.cube.value.bit_length() - 1, XG_SIDES[match.cube.owner]
        fields = board, *cube, XG_SIDES[self.turn], dice, match.black, match.white, options, rules.length, 10
        return "XGID=" + ":".join(map(str, fields))

    @classmethod
    def from_xgid(cls, xgid: str) -> Situation:
        found = XG_PATTERN.fullmatch(xgid.strip())
        if not found or found[1][0].isupper() or found[1][BAR].islower():
            raise Invalid(phrase("{xgid} is not an XGID", xgid=repr(xgid[:70])))
        board, roll = found[1], found[5]
        cube, owner, on_roll, black, white, options, length = map(int, found.group(2, 3, 4, 6, 7, 8, 9))
        sides = {number: player for player, number in XG_SIDES.items()}
        turn = Player.BLACK if on_roll == 1 else Player.WHITE
        position = Position.of(
            {place: ord(mark) - ord("A") + 1 for place, mark in enumerate(board) if mark.isupper()},
            {BAR - place: ord(mark) - ord("a") + 1 for place, mark in enumerate(board) if mark.islower()},
        )
        match = Match(
            Rules(length) if length else Rules(jacoby=bool(options & 1), beavers=bool(options & 2)),
            white,
            black,
            Cube(1 << cube, sides[owner]),
            crawford=bool(length and options & 1),
            doubler=turn if roll.isalpha() else None,
        )
        dice = (int(roll[0]), int(roll[1])) if roll.isdigit() and roll != "00" else None
        return cls(position if turn is Player.BLACK else position.swapped(), match, turn, dice)
