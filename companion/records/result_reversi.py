"""The result that a file states for a game of Reversi, weighed against its moves."""

import re
from dataclasses import dataclass
from typing import Self

from companion.records.replay_reversi import Replay
from companion.records.text import quoted
from companion.rules.player import Player
from companion.rules.reversi import Position

NONE = re.compile(r"[-?*]*|void|unknown|unfinished")
DRAW = re.compile(r"1/2-1/2|½-½|0|draw|jigo|remis|uavgjort")
WINNERS = {Player.BLACK: "1-0|b|black|svart|sort", Player.WHITE: "0-1|w|white|hvit"}
DISCS = re.compile(r"([0-9]{1,3}) ?[-:–] ?([0-9]{1,3})")
MARGIN = re.compile(r"(?:([bw])(?=\+))?([-+]?[0-9]{1,3})(?:\.0*)?(?::s)?")  # B+12, or Black's, as in GGF


@dataclass(frozen=True)
class Stated:
    winner: Player | None
    margin: int | None = None
    discs: tuple[int, int] | None = None  # Black's first

    @classmethod
    def of(cls, text: str, names: tuple[str, str], reverse: bool) -> Self | None:
        if DRAW.fullmatch(text):
            return cls(None)
        for player, name in zip(Player, names, strict=True):
            if text == name.lower() or re.fullmatch(rf"(?:{WINNERS[player]})(?:\+| wins| won| vant)?", text):
                return cls(player)
        if found := DISCS.fullmatch(text):
            black, white = int(found[1]), int(found[2])
            return cls(_ahead(white - black if reverse else black - white), discs=(black, white))
        if found := MARGIN.fullmatch(text):
            margin = -int(found[2]) if found[1] == "w" else int(found[2])
            return cls(_ahead(margin), margin=abs(margin))
        return None

    def fits(self, position: Position) -> bool:
        """A finished board, counted with or without its empty squares."""
        outcome = position.outcome
        assert outcome
        counts = (outcome.black, outcome.white), outcome.tournament
        return (
            self.winner is outcome.winner
            and self.discs in (None, *counts)
            and self.margin in (None, *(abs(black - white) for black, white in counts))
        )


def state_result(replay: Replay, text: str) -> None:
    """A winner ends a game that the board has not. Whatever does not fit the moves becomes a doubt."""
    record, words = replay.record, text.strip().lower()
    if NONE.fullmatch(words) or record.forfeit:
        return
    stated, said = Stated.of(words, record.names, record.variant.reverse), f"the result {quoted(text)}"
    if stated is None:
        replay.doubt(f"{said} is not understood, and is left out")
    elif record.position.is_over:
        if not stated.fits(record.position):
            replay.doubt(f"{said} does not fit the moves, which end {_counts(record.position)}")
    elif stated.winner is None:
        replay.doubt(f"{said} is a draw, but the moves stop before the end, so the game has no result")
    elif stated.discs != _discs(record.position):  # which only counts them so far
        replay.forfeit(stated.winner.opponent, on_time=False)
        if stated.margin or stated.discs:
            winner = stated.winner.title()
            replay.doubt(f"the moves stop before the end, and {said} gives the game to {winner}")


def check_score(replay: Replay, text: str) -> None:
    """A score in free text may have either side first, or count the discs so far. It decides nothing."""
    position = replay.position
    counts = [_discs(position)]
    counts += [position.outcome.tournament] if position.outcome else []
    numbers = sorted(map(int, re.findall(r"[0-9]+", text)))
    if not any(numbers in (sorted(pair), [abs(pair[0] - pair[1])]) for pair in counts):
        if re.fullmatch(r"1-0|0-1|1/2-1/2", text):
            state_result(replay, text)
        else:
            replay.doubt(f"the score {quoted(text)} does not fit the moves, which end {_counts(position)}")


def _ahead(margin: int) -> Player | None:
    return None if not margin else Player.BLACK if margin > 0 else Player.WHITE


def _discs(position: Position) -> tuple[int, int]:
    return position.count(Player.BLACK), position.count(Player.WHITE)


def _counts(position: Position) -> str:
    return "Black {}, White {}".format(*_discs(position))
