"""Reversi transcripts: `f5d6c3`, with square brackets for what plain moves cannot say.

[6x6 reverse white-starts]   the variant, before the first move
[B:d2 c3=W]                  Black played d2 and it stood: the board is as the rules leave it, but c3 is white
[a1=B e4=- next=W]           no move: these squares were set, and White is to play
"""

import re
from dataclasses import replace

from companion.records.reversi import Edit, Move, ReversiRecord
from companion.records.text import one_line, quoted
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant, mask_of, squares_in

MARKS = {"b": Player.BLACK, "w": Player.WHITE, "-": None}
LETTERS = {player: mark.upper() for mark, player in MARKS.items()}
VARIANT_WORD = re.compile(r"\b(\d+x\d+|reverse|white-starts)\b")


def write_transcript(record: ReversiRecord) -> str:
    variant = record.variant
    words = [f"{variant.size}x{variant.size}"] * (variant.size != 8)
    words += ["reverse"] * variant.reverse + ["white-starts"] * (variant.first is Player.WHITE)
    parts = [f"[{' '.join(words or ['8x8'])}]"] if words or not record.actions else []
    position = Position.start(variant)
    for action in record.actions:
        if isinstance(action, Edit):
            changes = _changes(position, action.position) or [f"next={LETTERS[position.turn]}"]
            parts.append(f"[{' '.join(changes)}]")
        else:
            parts.append(_move_text(position, action))
        position = action.position
    lines = ["".join(parts) + (f" # {record.forfeit}" if record.forfeit else "")]
    for doubt in record.doubts:
        moves = sum(isinstance(action, Move) for action in record.actions[: doubt.after])
        lines.append(f"# {doubt.heading}, after move {moves}: {one_line(doubt.message)}")
    return "\n".join(lines) + "\n"


def _move_text(before: Position, move: Move) -> str:
    name = before.name(move.square)
    if move.follows(before):
        return name
    changes = _changes(_placed(before, move.player, move.square), move.position, move.player)
    return f"[{' '.join([f'{LETTERS[move.player]}:{name}', *changes])}]"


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
            raise Invalid(f"{quoted(word)} is not a variant")
    return variant


def read_bracket(position: Position, token: str) -> Move | Edit:
    words = token[1:-1].replace(",", " ").split()
    move = re.fullmatch(r"([bw]):(\w+)", words[0])
    player = Player.BLACK if move and move[1] == "b" else Player.WHITE
    if move:
        position = _placed(position, player, position.square(move[2])).with_turn(player.opponent)
    turn = None
    for word in words[bool(move) :]:
        name, _, mark = word.partition("=")
        if mark not in MARKS:
            raise Invalid(f"{quoted(word)} is not an edit such as c3=W")
        if name == "next":
            turn = MARKS[mark]
        else:
            position = position.with_disc(position.square(name), MARKS[mark])
    position = position.with_turn(turn) if turn else position.past_any_pass()
    return Move(player, position.square(move[2]), position, stood=True) if move else Edit(position)
