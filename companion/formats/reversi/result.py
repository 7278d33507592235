"""The result that a file states for a game of Reversi, weighed against its moves."""

import re
from dataclasses import dataclass
from typing import Self

from companion.formats.reversi.builder import GameBuilder
from companion.formats.text import quoted
from companion.game.options import colour
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.rules.reversi import Position
from companion.text import Text, phrase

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


def state_result(builder: GameBuilder, text: str) -> None:
    """A winner ends a game that the board has not. Whatever does not fit the moves becomes a doubt."""
    options, words = builder.record.options, text.strip().lower()
    if NONE.fullmatch(words) or builder.ending:
        return
    stated = Stated.of(words, (options.white_name, options.black_name), options.reverse)
    if stated is None:
        builder.doubt_result(
            phrase("the result {text} is not understood, and is left out", text=quoted(text))
        )
    elif builder.position.is_over:
        if not stated.fits(builder.position):
            builder.doubt_result(
                phrase(
                    "the result {text} does not fit the moves, which end {counts}",
                    text=quoted(text),
                    counts=_counts(builder.position),
                )
            )
    elif stated.winner is None:
        builder.doubt_result(
            phrase(
                "the result {text} is a draw, but the moves stop before the end, so the game has no result",
                text=quoted(text),
            )
        )
    elif stated.discs != _discs(builder.position):  # which only counts them so far
        builder.end(stated.winner, Ending.RESIGNED)
        if stated.margin or stated.discs:
            winner = colour(stated.winner)
            builder.doubt_result(
                phrase(
                    "the moves stop before the end, and the result {text} gives the game to {winner}",
                    text=quoted(text),
                    winner=winner,
                )
            )


def check_score(builder: GameBuilder, text: str) -> None:
    """A score in free text may have either side first, or count the discs so far. It decides nothing."""
    position = builder.position
    counts = [_discs(position)]
    counts += [position.outcome.tournament] if position.outcome else []
    numbers = sorted(map(int, re.findall(r"[0-9]+", text)))
    if not any(numbers in (sorted(pair), [abs(pair[0] - pair[1])]) for pair in counts):
        if re.fullmatch(r"1-0|0-1|1/2-1/2", text):
            state_result(builder, text)
        else:
            builder.doubt_result(
                phrase(
                    "the score {text} does not fit the moves, which end {counts}",
                    text=quoted(text),
                    counts=_counts(position),
                )
            )


def _ahead(margin: int) -> Player | None:
    return None if not margin else Player.BLACK if margin > 0 else Player.WHITE


def _discs(position: Position) -> tuple[int, int]:
    return position.count(Player.BLACK), position.count(Player.WHITE)


def _counts(position: Position) -> Text:
    black, white = _discs(position)
    return phrase("Black {black}, White {white}", black=black, white=white)
