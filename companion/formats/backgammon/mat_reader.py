"""Reading the Jellyfish text format (.mat, .txt) in the dialects of the programs that write it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.formats.backgammon.builder import MatchBuilder
from companion.formats.backgammon.mat_game import FLAGS, NUMBER, FileLine, read_game
from companion.formats.text import LONGEST_LINE, RecordError, at_line, quoted
from companion.game.backgammon.state import MatchState
from companion.game.record import Record
from companion.rules.backgammon import Rules, Variant
from companion.rules.errors import Invalid
from companion.text import phrase

TAG = re.compile(r'[;#]? *\[([\w ]+?)\s+"(.*)"\]', FLAGS)
LENGTH = re.compile(
    r"(?:(\d{1,9})[ \t-]+points?[ \t]+match|money (?:session|game)|unlimited match)\b.*", FLAGS
)
GAME = re.compile(r"game\s*#?\d+(?: of \d+)?[:.]?", FLAGS)
PLAYERS = re.compile(r"(.*?):\s*(\d{1,6})(\s+)(.*):\s*(\d{1,6})", FLAGS)
VARIANTS = {"backgammon": Variant.STANDARD, "portes": Variant.TAVLA} | {each.value: each for each in Variant}
FIRST_GAMES = {"Crawford": True, "Post-Crawford": False}
RATING = re.compile(r", ?\d+(?:[.,]\d+)?(?:/\d+)?$")  # GamesGrid and XG write it after the name


@dataclass
class _Game:
    heading: int
    names: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    aligned: bool = True  # the runs of spaces between the columns have survived
    lines: list[FileLine] = field(default_factory=list)


@dataclass
class _Match:
    heading: int
    length: int
    tags: dict[str, str]
    games: list[_Game] = field(default_factory=list)


def looks_like_mat(text: str) -> bool:
    sign = r"^[ \t]*(\d{1,9}[ \t-]+points?[ \t]+match|\d+\)[ \t]*[1-6]{2}:)"
    return bool(re.search(sign, text, FLAGS | re.MULTILINE))


def read_mat(text: str) -> Iterator[Record[MatchState] | RecordError]:
    for match in _matches(text):
        try:
            yield _record(match)
        except RecordError as error:
            yield error


def _matches(text: str) -> list[_Match]:
    matches: list[_Match] = []
    tags: dict[str, str] = {}  # those before a match's first game are its own
    game: _Game | None = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if len(raw) > LONGEST_LINE:
            raise RecordError(phrase("the line is too long"), number)
        if tag := TAG.fullmatch(line):
            tags.setdefault(tag[1].lower(), re.sub(r'\\(["\\])', r"\1", tag[2]))
        elif game and not game.score and line[:1] != ";" and (found := PLAYERS.fullmatch(line[:400])):
            game.names, game.score = (found[1].strip(), found[4].strip()), (int(found[2]), int(found[5]))
            game.aligned = found[3] != " "
        elif length := LENGTH.fullmatch(line):
            if matches and not matches[-1].games:  # a title may name the length too
                matches.pop()
            matches.append(_Match(number, int(length[1] or 0), tags))
            game = None
        elif matches and GAME.fullmatch(line):
            matches[-1].games.append(game := _Game(number))
            tags = {}
        elif game and line:
            game.lines.append(FileLine(number, _in_its_column(raw, game.names)))
        elif NUMBER.match(line) and re.search(r"[1-6]{2}:", line):
            missing = "'Game 1'" if matches else phrase("a line such as '7 point match'")
            raise RecordError(phrase("moves come before {missing}", missing=missing), number)
    return matches


def _in_its_column(line: str, names: tuple[str, str] | None) -> str:
    """`Ann wins 2 points` names its player, and is moved to her column."""
    found = re.fullmatch(r"\s*(.{1,100}?) ((?:wins|resigns)\b.*)", line, FLAGS)
    if found and names and found[1] in names:
        return " " * (6 + 32 * names.index(found[1])) + found[2]
    return line


def _record(match: _Match) -> Record[MatchState]:
    with at_line(match.heading):
        rules = _rules(match.length, match.tags)
    if not match.games:
        raise RecordError(phrase("the match has no games"))
    names = next((game.names for game in match.games if game.names), ("", ""))
    # Some programs give the left column to whoever opens each game.
    swapped = [game.names == names[::-1] != names for game in match.games]
    scores = [
        game.score[::-1] if game.score and swap else game.score
        for game, swap in zip(match.games, swapped, strict=True)
    ]
    date = match.tags.get("eventdate") or match.tags.get("date", "")
    builder = MatchBuilder(rules, _whole_names(names, match.tags), match.tags.get("event", ""), date)
    for game, swap, score, next_score in zip(match.games, swapped, scores, [*scores[1:], None], strict=True):
        builder.begin_game(score, game.heading, FIRST_GAMES.get(match.tags.get("first game", "")))
        builder.end_game(read_game(builder, game.lines, aligned=game.aligned, swapped=swap), next_score)
    return builder.finish()


def _rules(length: int, tags: dict[str, str]) -> Rules:
    def on(name: str, default: str = "off") -> bool:
        return tags.get(name, default).lower() == "on"

    variation = tags.get("variation", "backgammon")
    if variation.lower() not in VARIANTS:
        raise Invalid(
            phrase(
                "only standard backgammon, Nackgammon and tavla are played here, not {variation}",
                variation=quoted(variation),
            )
        )
    variant = VARIANTS.get(tags.get("rules", "").lower(), VARIANTS[variation.lower()])
    rules = Rules(length, cube=variant.has_cube and tags.get("cubelimit") != "1", variant=variant)
    if length:
        return replace(rules, crawford=on("crawford", "on"))
    automatic = tags.get("automatic doubles", "")
    most = int(automatic) if re.fullmatch(r"[0-9]{1,2}", automatic) else 0
    return replace(rules, jacoby=on("jacoby"), beavers=on("beaver"), automatic_doubles=most)


def _whole_names(columns: tuple[str, str], tags: dict[str, str]) -> tuple[str, str]:
    """The tags hold the names uncut, but in XG's files Player 1 may have the right column."""
    left, right = (RATING.sub("", name) for name in columns)
    first, second = tags.get("player 1", left), tags.get("player 2", right)
    crossed = first.startswith(right) and second.startswith(left) and left != right
    return (
        (second, first)
        if crossed and not (first.startswith(left) and second.startswith(right))
        else (first, second)
    )
