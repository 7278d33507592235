"""Reversi transcripts: `f5d6c3`, with square brackets for what plain moves cannot say.

[6x6 reverse white-starts]   the variant, before the first move
[B:d2 c3=W]                  Black played d2 and it stood: the board is as the rules leave it, but c3 is white
[a1=B e4=- next=W]           no move: these squares were set, and White is to play
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.records.reversi import Edit, Move, ReversiRecord
from companion.records.text import LONGEST_LINE, RecordError, quoted
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant, mask_of, squares_in

MARKS = {"b": Player.BLACK, "w": Player.WHITE, "-": None}
LETTERS = {player: mark.upper() for mark, player in MARKS.items()}
PASS = "pass"
MOST_ACTIONS = 1000
TOKEN = re.compile(
    r"""(?P<bracket>\[[^\[\]"]*+\])
    | (?P<square>[a-z](?:10|\d))
    | (?P<passed>passes|passe[dr]|pass(?![0-9])|pas|pa|ps|p\b|--+)
    | \d{1,3}\ ?[-:–]\ ?\d{1,3}(?![.)\d]) | 1/2-1/2  # the score
    | (?P<number>\d{1,3})
    | black|white|svart|sort|hvit|[bw]:
    | [\s,;.:()/|!?*"'–-]""",
    re.VERBOSE | re.ASCII,
)
VARIANT_WORD = re.compile(r"\b(\d+x\d+|reverse|white-starts)\b")


class _Line(NamedTuple):
    """Moves, passes and brackets in lower case, and then whatever could not be read."""

    tokens: list[str]
    first_number: int | None
    unread: str


class _Attempt(NamedTuple):
    record: ReversiRecord
    tokens_played: int
    error: str | None

    @property
    def convincing(self) -> bool:
        """So many legal moves from the start are no accident."""
        return self.tokens_played >= (6 if self.error else 3)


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
    return "".join(parts) + "\n"


def _move_text(before: Position, move: Move) -> str:
    name, expected = before.name(move.square), _placed(before, move.player, move.square)
    if (
        not move.stood
        and move.player is before.turn
        and before.flips(move.square)
        and expected == move.position
    ):
        return name
    return (
        f"[{' '.join([f'{LETTERS[move.player]}:{name}', *_changes(expected, move.position, move.player)])}]"
    )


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


def read_transcripts(text: str) -> Iterator[ReversiRecord | RecordError]:
    """Each game in the text, or what is wrong with it. A line may hold a game, or part of one."""
    game: ReversiRecord | None = None
    broken = found = whole = False  # `whole`: the line before looked like a game in itself
    lines = text.split("\n")
    for number, (raw, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        line = _scan(raw)
        if line is None:
            continue
        found, attempt = True, _replay(ReversiRecord(), line)
        begins = line.first_number == 1 or _is_variant(line.tokens) or attempt.convincing
        if game and not game.finished and not begins:
            continued = _replay(game, line)
            gain = continued.tokens_played - attempt.tokens_played
            if gain > 0 or (not whole and (gain == 0 or line.first_number)):
                game, attempt = None, continued
        elif broken and not (begins or whole) and (line.first_number or attempt.tokens_played < 2):
            continue  # the rest of a game whose error has been reported
        if game:
            yield game
        game, broken = None if attempt.error else attempt.record, bool(attempt.error)
        whole = len(line.tokens) > 2 and (len(raw.split()) <= 2 or not following.strip())
        if attempt.error:
            yield RecordError(attempt.error, number)
    if game:
        yield game
    if not found:
        yield RecordError("this is no game record: it has no Reversi moves, and is not a .mat or SGF match")


def _is_variant(tokens: list[str]) -> bool:
    return bool(tokens and VARIANT_WORD.search(tokens[0]))


def _scan(raw: str) -> _Line | None:
    """None for a line that is blank, a comment or a title."""
    if len(raw) > LONGEST_LINE:
        return _Line([], None, raw)
    text = re.sub(r"\{[^{}]*\}|(#|//|^\s*[;%]).*", " ", raw.lower())
    line = _tokens(text)
    if (
        line.unread
        and ":" in text
        and (titled := _tokens(text.partition(":")[2])).tokens
        and not titled.unread
    ):
        return titled
    if not line.unread:
        return line if set(line.tokens) - {PASS} or PASS in text or "pa" in text else None
    squares = 2 * len(re.findall(r"[a-j][1-9]", text))
    mostly_moves = squares >= 4 and 2 * squares >= len(re.findall(r"[a-z]", text)) + squares / 2
    return line if mostly_moves or len(line.tokens) > 1 or (line.tokens and line.first_number) else None


def _tokens(text: str) -> _Line:
    tokens: list[str] = []
    first_number, at = None, 0
    while token := TOKEN.match(text, at):
        if token.lastgroup == "bracket" and not (
            re.search("[=:]", token[0]) or VARIANT_WORD.search(token[0])
        ):
            break
        at = token.end()
        if token.lastgroup == "number":
            first_number = first_number if first_number or tokens else int(token[0])
        elif token.lastgroup:
            tokens.append(PASS if token.lastgroup == "passed" else token[0])
    return _Line(tokens, first_number, text[at:])


def _replay(record: ReversiRecord, line: _Line) -> _Attempt:
    actions, position = list(record.actions), record.position
    for index, token in enumerate(line.tokens):
        if len(actions) >= MOST_ACTIONS:
            return _Attempt(record, index, f"a game may have {MOST_ACTIONS} moves and edits at most")
        try:
            if token == PASS:
                # Forced passes are already made, so a written one only has to be true.
                if not (position.is_over or position.with_turn(position.turn.opponent).must_pass):
                    position.passed()
            elif not actions and _is_variant([token]):
                record = ReversiRecord(_variant(token))
                position = record.position
            else:
                actions.append(_bracket(position, token) if token[0] == "[" else _move(position, token))
                position = actions[-1].position
        except RulesError as error:
            count = sum(isinstance(action, Move) for action in actions) + 1
            name = quoted(token) if token[0] == "[" else token
            return _Attempt(
                record, index, f"move {count}, {name} by {position.turn.title()}, is illegal: {error}"
            )
    unread = f"cannot read {quoted(line.unread)}" if line.unread else None
    return _Attempt(replace(record, actions=tuple(actions)), len(line.tokens), unread)


def _move(position: Position, name: str) -> Move:
    square = position.square(name)
    return Move(position.turn, square, position.after(square))


def _variant(token: str) -> Variant:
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


def _bracket(position: Position, token: str) -> Move | Edit:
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
