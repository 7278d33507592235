"""Reading Reversi transcripts as people type them. A line may hold a game, or part of one."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from companion.formats.reversi.boards import SIDE_AFTER, WrittenBoard, find_board
from companion.formats.reversi.builder import PASS, GameBuilder
from companion.formats.reversi.result import check_score
from companion.formats.reversi.transcript import VARIANT_WORD, read_bracket, read_variant
from companion.formats.text import LONGEST_LINE, RecordError, quoted, unreadable
from companion.rules.ending import Ending
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player
from companion.rules.reversi import SIZES, Position
from companion.text import Text, phrase, text_of

TOKEN = re.compile(
    r"""(?P<bracket>\[[^\[\]"]*+\])
    | (?P<square>[a-z](?:10|\d))
    | (?P<passed>passes|passe[dr]|pass(?![0-9])|pas|pa|ps|pp|p\b|--+|パス)
    | \d{1,3}\ ?[-:–]\ ?\d{1,3}(?![.)\d]) | 1/2-1/2  # the score
    | (?P<number>\d{1,3})
    | black|white|svart|sort|hvit|[bw]:
    | [\s,;.:()/|!?*"'+=>–—−“”、。→●○黒白-]""",
    re.VERBOSE | re.ASCII,
)
SQUARE = re.compile(r"(?<![a-z])[a-j](?:10|[1-9])(?![0-9])")
COMMENT = re.compile(r"\{[^{}]*\}|(#|(?<!:)//|^\s*[;%]).*")
SCORED_MOVE = re.compile(r"[a-j]\d{1,2}: ?[-+]\d+")  # what follows a test position: no move that was played
SCORE = re.compile(r"(?<![\w./:-])(?:1/2-1/2|\d{1,2} ?[-–] ?\d{1,2}|[-+]\d{1,2})(?![\w/:-]|\.\d)", re.ASCII)
SCORE_ALONE = re.compile(rf"(?:(?:final )?(?:result|score|resultat):? *)?({SCORE.pattern})", re.ASCII)
ENDING = re.compile(
    r"\b(?:(black|white) (?:has )?(?:(resign)|(was declared the winner)"
    r"|(?:lost|loses) on time|ran out of time|timed out)|agreed drawn)"
)
DIAGRAM_ROW = re.compile(r"\s*\d{0,2}[\s|]*((?:[-.*xobw][\s|]*){6,10})\d{0,2}\s*", re.IGNORECASE)
MIRRORED_START = Position(Position.start().white, Position.start().black)
NO_GAME = phrase("this is no game record: it has no Reversi moves, and is not a backgammon match")


class ScannedLine(NamedTuple):
    tokens: list[str]  # moves, passes and brackets, in lower case
    first_number: int | None = None
    error: Text | None = None  # what is wrong with the text after them
    words: str = ""  # the text after them, where it has no move
    board: WrittenBoard | None = None  # before them
    ending: tuple[Player | None, Ending] | None = None
    score: str = ""  # written after them


class _Attempt(NamedTuple):
    game: GameBuilder
    tokens_played: int
    error: Text | None

    @property
    def convincing(self) -> bool:
        """So many legal moves from the start are no accident."""
        return self.tokens_played >= (6 if self.error else 3)


def read_moves(text: str, game: GameBuilder) -> GameBuilder:
    """The game, gone on with a text that is known to hold no other."""
    attempt = _begin(game, scan(" ".join(text.split()), titles=False) or ScannedLine([]))
    if attempt.error:
        raise Invalid(attempt.error)
    return attempt.game


def read_transcripts(text: str) -> Iterator[GameBuilder | RecordError]:
    """Each game in the text, or what is wrong with it."""
    held: GameBuilder | RecordError | None = None
    for game in _games(_with_diagrams_on_one_line(text.split("\n"))):
        if held and _illustrates(game, held):
            continue
        if held and not _illustrates(held, game):
            yield held
        held = game
    yield held or RecordError(NO_GAME)


def _illustrates(diagram: GameBuilder | RecordError, game: GameBuilder | RecordError) -> bool:
    """A board beside a game may only show how that game ended."""
    if isinstance(diagram, RecordError) or isinstance(game, RecordError):
        return False
    return (
        bool(game.record.moves) and not diagram.record.moves and diagram.position.rows == game.position.rows
    )


def _with_diagrams_on_one_line(lines: list[str]) -> list[str]:
    """Every line keeps its number."""
    joined: list[str] = []
    diagram = None  # where the last one is, while its side to move may still follow
    for is_row, group in groupby(lines, lambda line: len(line) < 80 and bool(DIAGRAM_ROW.fullmatch(line))):
        run = list(group)
        rows = [re.sub(r"[\s|\d]", "", line) for line in run] if is_row else []
        rows = [row for row in rows if len(row) == len(rows[len(rows) // 2])]  # without a frame of dashes
        if len(rows) in SIZES and len(rows[0]) == len(rows):
            diagram, run = len(joined), ["".join(rows), *[""] * (len(run) - 1)]
        elif diagram is not None:
            for index, line in enumerate(run[:3]):
                if side := SIDE_AFTER.fullmatch(line.strip(" .")):
                    joined[diagram], run[index] = f"{joined[diagram]} {side[1]}", ""
            diagram = None
        joined += run
    return joined


def _games(lines: list[str]) -> Iterator[GameBuilder | RecordError]:
    game: GameBuilder | None = None
    broken = whole = False  # `whole`: the line before looked like a game in itself
    for number, (before, raw, following) in enumerate(
        zip(["", *lines], lines, [*lines[1:], ""], strict=False), 1
    ):
        line = scan(raw)
        if line is None:
            if game and (score := SCORE_ALONE.fullmatch(raw.strip().lower())):
                check_score(game, score[1])
            elif game:
                game.comment(raw.strip().removeprefix("#"))
            continue
        # One square before some words is a title, as in "A1 final", unless it comes right under a game.
        lone = line.words and len(line.tokens) == 1 and not (line.first_number or line.board)
        if lone and not (game and not game.over and scan(before)):
            continue
        attempt = _begin(GameBuilder(), line)
        begins = bool(line.board) or _is_variant(line.tokens)
        begins |= line.first_number == 1 and bool(not game or game.record.moves)
        if game and not game.over and not begins:
            continued = _replay(game, line)
            gain = continued.tokens_played - attempt.tokens_played
            numbered_on = line.first_number and not attempt.convincing
            if gain > 0 or (not whole and (gain == 0 or numbered_on)):
                game, attempt = None, continued
        elif (
            broken
            and not (begins or whole or attempt.convincing)
            and (line.first_number or attempt.tokens_played < 2)
        ):
            continue  # the rest of a game whose error has been reported
        if game:
            yield game
        game, broken = None if attempt.error else attempt.game, bool(attempt.error)
        whole = len(line.tokens) > 2 and (len(raw.split()) <= 2 or not following.strip())
        if attempt.error:
            yield RecordError(attempt.error, number)
    if game:
        yield game


def _is_variant(tokens: list[str]) -> bool:
    return bool(tokens and VARIANT_WORD.search(tokens[0]))


def scan(raw: str, titles: bool = True) -> ScannedLine | None:
    """None for a line that is blank, a comment or a title."""
    whole = unicodedata.normalize("NFKC", raw)  # full-width letters become plain ones
    text = COMMENT.sub(" ", whole) if len(raw) <= LONGEST_LINE else whole
    if len(text) > LONGEST_LINE:
        return ScannedLine([], error=unreadable(raw))
    try:
        board = find_board(text)
    except Invalid as error:
        return ScannedLine([], error=text_of(error))
    text = SCORED_MOVE.sub("", board.rest.lower()) if board else text.lower()
    line = _moves_among_words(text)
    if ending := ENDING.search(whole.lower()):
        line = line._replace(ending=_ending(ending))
    elif score := SCORE.search(text[max((found.end() for found in SQUARE.finditer(text)), default=0) :]):
        line = line._replace(score=score[0])
    if board or not titles:
        return line._replace(board=board, error=line.error if SQUARE.search(text) else None)
    if not line.error:
        return line if set(line.tokens) - {PASS} or "pa" in text else None
    squares = 2 * len(re.findall(r"[a-j][1-9]", text))
    mostly_moves = squares >= 4 and 2 * squares >= len(re.findall(r"[a-z]", text)) + squares / 2
    has_run = re.search(r"(?:[a-j][1-9] ?){4}", text)
    moves = [token for token in line.tokens if token != PASS]
    return line if mostly_moves or has_run or len(moves) > 1 or (moves and line.first_number) else None


def _moves_among_words(text: str) -> ScannedLine:
    """Names, a date or a result may stand before or after the moves, but nothing between them."""
    line = _tokens(text)
    if not line.error:
        return line
    first = re.search(r"(?<![a-z0-9])(?:\d{1,3}\. ?)?(?:[a-j]\d[\s,;-]*(?:\d{1,3}\. ?)?){3}", text)
    if first and not SQUARE.search(text[: first.start()]):
        return _tokens(text[first.start() :])
    titled = _tokens(text.partition(":")[2])
    return titled if set(titled.tokens) - {PASS} and not titled.error else line


def _tokens(text: str) -> ScannedLine:
    tokens: list[str] = []
    first_number, at = None, 0
    moves, after_moves = 0, text  # the count of tokens up to the last move, and what follows it
    while token := TOKEN.match(text, at):
        kind = token.lastgroup
        if kind == "bracket" and not (re.search("[=:]", token[0]) or VARIANT_WORD.search(token[0])):
            break
        at = token.end()
        if kind == "number":
            first_number = first_number if first_number or tokens else int(token[0])
        elif kind:
            tokens.append(PASS if kind == "passed" else token[0])
        if kind in ("square", "bracket"):
            moves, after_moves = len(tokens), text[at:]
    if at == len(text):
        return ScannedLine(tokens, first_number)
    cut_off = re.match(r"[a-z]|[\W\d]*[a-j]\s*$", after_moves)
    if moves and not cut_off and not SQUARE.search(after_moves):
        return ScannedLine(tokens[:moves], first_number, words=after_moves)
    return ScannedLine(tokens, first_number, unreadable(text[at:]))


def _ending(found: re.Match[str]) -> tuple[Player | None, Ending]:
    if not found[1] or found[3]:
        return Player(found[1]) if found[1] else None, Ending.PLAYED_OUT
    return Player(found[1]).opponent, Ending.RESIGNED if found[2] else Ending.TIME


def _begin(game: GameBuilder, line: ScannedLine) -> _Attempt:
    """Some boards are set up with Black on d4 and e5, and their games are written down so."""
    attempt = _replay(game, line)
    if attempt.error and not (attempt.tokens_played or line.board or game.begun) and len(line.tokens) >= 10:
        (mirrored := game.copy()).set_up(MIRRORED_START)
        return attempt if (other := _replay(mirrored, line)).error else other
    return attempt


def _replay(before: GameBuilder, line: ScannedLine) -> _Attempt:
    game, played = before.copy(), 0
    try:
        if line.board:
            game.set_up(_with_side(line.board, line.tokens))
        for token in line.tokens:
            if not played and not game.begun and _is_variant([token]):
                game.begin(read_variant(token))
            elif token[0] == "[":
                _play_bracket(game, token)
            else:
                game.play(token)
            played += 1
    except RulesError as error:
        return _Attempt(before, played, text_of(error))
    if line.ending:
        game.end(*line.ending)
    elif line.score:
        check_score(game, line.score)
    if not line.ending and re.search(r"[^\W\d]", line.words) and not game.position.is_over:
        game.doubt(phrase("the words {words} after the last move are passed over", words=quoted(line.words)))
    return _Attempt(game, played, line.error)


def _play_bracket(game: GameBuilder, token: str) -> None:
    try:
        read_bracket(game, token)
    except RulesError as error:
        raise game.blame(quoted(token), error) from error


def _with_side(board: WrittenBoard, tokens: list[str]) -> Position:
    """Where no side to move is given, the first move may tell."""
    position = board.position
    with suppress(Invalid):
        if tokens and not board.side_given and not position.flips(position.square(tokens[0])):
            return position.with_turn(position.turn.opponent)
    return position
