"""Reversi transcripts: `f5d6c3`, with square brackets for what plain moves cannot say.

[6x6 reverse white-starts]   the variant, before the first move
[B:d2 c3=W]                  Black played d2 and it stood: the board is as the rules leave it, but c3 is white
[a1=B e4=- next=W]           no move: these squares were set, and White is to play
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.formats.lines import with_doubts
from companion.formats.reversi.builder import PASS, GameBuilder
from companion.formats.text import RecordError, quoted
from companion.game import events as e
from companion.game.lines import Kind
from companion.game.record import Record
from companion.game.reversi.state import ReversiState
from companion.rules.ending import Ending
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant, mask_of, squares_in
from companion.text import phrase

MARKS = {"b": Player.BLACK, "w": Player.WHITE, "-": None}
LETTERS = {player: mark.upper() for mark, player in MARKS.items()}
VARIANT_WORD = re.compile(r"\b(\d+x\d+|reverse|white-starts)\b")


class Stretch(NamedTuple):
    """A run of legal moves and passes. GGF and PGN hold nothing else, so they write each as a game."""

    brackets: list[str]  # what led to its start
    start: Position
    moves: list[str]


def write_transcript(record: Record[ReversiState]) -> str:
    variant = record.state.position.variant
    words = [f"{variant.size}x{variant.size}"] * (variant.size != 8)
    words += ["reverse"] * variant.reverse + ["white-starts"] * (variant.first is Player.WHITE)
    played = "".join(
        "".join(f"[{each}]" for each in brackets) + "".join(move for move in moves if move != PASS)
        for brackets, _start, moves in stretches(record)
    )
    heading = f"[{' '.join(words or ['8x8'])}]" if words or not played else ""
    ending = f" # {ending_words(over)}" if (over := early_end(record)) else ""
    return "".join(
        f"{line}\n" for line in (heading + played + ending, *(f"# {each}" for each in comments(record)))
    )


def stretches(record: Record[ReversiState]) -> list[Stretch]:
    before = Position.start(record.state.position.variant)
    found = [Stretch([], before, [])]
    for line in record.lines:
        after, move = line.after.position.past_any_pass(), line.find(e.Move)
        if move and not move.stood and _follows(before, move, after):
            found[-1].moves.extend([move.move, *[PASS] * (after.turn is move.player and not after.is_over)])
        elif move or line.entry.kind is Kind.POSITION or (line.entry.kind is Kind.GAME and after != before):
            joins = not found[-1].moves and (len(found) > 1 or not move)
            earlier = found.pop().brackets if joins else []
            found.append(Stretch([*earlier, _bracket(before, move, after)], after, []))
        else:
            continue
        before = after
    return found


def early_end(record: Record[ReversiState]) -> e.GameOver | None:
    """The result, if it is not the board's own."""
    over = record.state.verdict
    return over if over and (over.ending is not Ending.PLAYED_OUT or not record.state.decided) else None


def ending_words(over: e.GameOver) -> str:
    if not over.winner:
        return "Agreed drawn"
    loser = over.winner.opponent.title()
    words = {Ending.TIME: f"{loser} lost on time", Ending.RESIGNED: f"{loser} resigned"}
    return words.get(over.ending, f"{over.winner.title()} was declared the winner")


def comments(record: Record[ReversiState]) -> list[str]:
    return [f"{each.heading}: {each.words}" for _line, doubts in with_doubts(record.lines) for each in doubts]


def finished(games: Iterable[GameBuilder | RecordError]) -> Iterator[Record[ReversiState] | RecordError]:
    """The stretches of one game become one record again."""
    held: GameBuilder | None = None
    for game in games:
        if held and isinstance(game, GameBuilder) and (joined := _joined(held, game)):
            held = joined
            continue
        if held:
            yield held.finish()
        held = game if isinstance(game, GameBuilder) else None
        if isinstance(game, RecordError):
            yield game
    if held:
        yield held.finish()


def _joined(earlier: GameBuilder, later: GameBuilder) -> GameBuilder | None:
    if not later.continues:
        return None
    joined = earlier.copy()
    try:
        for words in later.continues.lower().split("/"):
            read_bracket(joined, f"[{words}]")
        first = next((line.before for line in later.record.lines if line.find(e.Move)), later.record.state)
        if (joined.position.rows, joined.position.turn) != (first.position.rows, first.position.turn):
            return None
        joined.go_on_as(later)
    except RulesError:
        return None
    return joined


def _follows(before: Position, move: e.Move, after: Position) -> bool:
    square = before.square(move.move)
    return move.player is before.turn and bool(before.flips(square)) and before.after(square) == after


def _bracket(before: Position, move: e.Move | None, after: Position) -> str:
    if not move:
        return " ".join(_changes(before, after) or [f"next={LETTERS[after.turn]}"])
    changes = _changes(_placed(before, move.player, before.square(move.move)), after, move.player)
    return " ".join([f"{LETTERS[move.player]}:{move.move}", *changes])


def _changes(before: Position, after: Position, mover: Player | None = None) -> list[str]:
    changed = squares_in(before.black ^ after.black | before.white ^ after.white)
    words = [f"{after.name(square)}={LETTERS[after.at(square)]}" for square in changed]
    implied = after.with_turn(mover.opponent if mover else before.turn).past_any_pass().turn
    return words + [f"next={LETTERS[after.turn]}"] * (after.turn is not implied)


def _placed(position: Position, player: Player, square: Square) -> Position:
    """After a disc is put down and flips what it captures, legal or not."""
    won = mask_of((square, *position.with_turn(player).flips(square)))
    own, other = position.discs(player) | won, position.discs(player.opponent) & ~won
    black, white = (own, other) if player is Player.BLACK else (other, own)
    return Position(black, white, player.opponent, position.variant).past_any_pass()


def read_variant(token: str) -> Variant:
    variant = Variant()
    for word in token[1:-1].split():
        if word == "reverse":
            variant = replace(variant, reverse=True)
        elif word == "white-starts":
            variant = replace(variant, first=Player.WHITE)
        elif size := re.fullmatch(r"([0-9]{1,2})x\1", word):
            variant = replace(variant, size=int(size[1]))
        else:
            raise Invalid(phrase("{word} is not a variant", word=quoted(word)))
    return variant


def read_bracket(game: GameBuilder, token: str) -> None:
    position, words = game.position, token[1:-1].replace(",", " ").split() or [""]
    move = re.fullmatch(r"([bw]):(\w+)", words[0])
    player = Player.BLACK if move and move[1] == "b" else Player.WHITE
    if move:
        position = _placed(position, player, position.square(move[2])).with_turn(player.opponent)
    turn = None
    for word in words[bool(move) :]:
        name, _, mark = word.partition("=")
        if mark not in MARKS:
            raise Invalid(phrase("{word} is not an edit such as c3=W", word=quoted(word)))
        if name == "next":
            turn = MARKS[mark]
        else:
            position = position.with_disc(position.square(name), MARKS[mark])
    position = position.with_turn(turn) if turn else position.past_any_pass()
    if move:
        game.place(player, position.square(move[2]), position)
    if not move or game.position.turn is not position.turn:
        game.edit(position)
