"""Backgammon, as a study sees it. The dice are chosen as a move is: "63" rolls them, or changes them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.analysis.backgammon.decision import DOUBLE, TAKE, CheckerPlay, Doubling, Taking
from companion.game import events as e
from companion.game.backgammon.plays import play_in
from companion.game.backgammon.state import GAME, MatchState
from companion.game.lines import Kind, Line
from companion.game.options import Options
from companion.game.record import Record
from companion.rules.backgammon import CHECKERS, OFF, Cube, Dice, Match, Position, Situation, parse_dice
from companion.rules.errors import Forbidden
from companion.rules.player import Player
from companion.teaching.backgammon.exercise import CheckerExercise
from companion.teaching.study.ply import SWAP, StudiedPly
from companion.text import phrase
from vision.evidence import Look

ROLLED = re.compile(r"[1-6]{2}")


def rolling(dice: Dice) -> str:
    return f"{max(dice)}{min(dice)}"


def plies(record: Record[MatchState]) -> Iterator[StudiedPly]:
    number, lines = 1, record.lines
    for index, line in enumerate(lines):
        number = 1 if line.entry.kind is Kind.GAME else number
        for situation, move in _choices(line):
            yield StudiedPly(situation, move, index, line.before.number, number)
        number += line.find(e.PlayMade) is not None
    state = record.state
    if not (state.result or state.dice) and (left := _before(state, state.mover or Player.WHITE)):
        yield StudiedPly(left, None, len(lines), state.number, number)


def _choices(line: Line[MatchState]) -> Iterator[tuple[Situation, str | None]]:
    kind, dice, state = line.entry.kind, line.entry.dice, line.before
    player = line.entry.player if kind is Kind.TURN else state.mover
    if not (player and (now := _before(state, player))):
        return
    if kind is Kind.TURN and dice:
        now = replace(now, position=made.board) if (made := play_in(line)) else now
        if not state.opening and may_double(now):
            yield now, rolling(dice)
        yield replace(now, dice=dice), str(made.play) if made else None
    elif kind in (Kind.DOUBLE, Kind.TAKE, Kind.DROP):
        yield now, kind.value
    elif kind is Kind.RESULT and not (state.dice or state.match.doubler):
        yield now, None


def _before(state: MatchState, player: Player) -> Situation | None:
    position = state.position_of(player)
    return position and Situation(position, replace(state.match, resignation=None), player)


def may_double(now: Situation) -> bool:
    begun = now.position != now.match.rules.variant.start
    return begun and bool(turn(now)) and not now.match.why_not_double(now.turn, now.turn, bool(now.dice))


def turn(now: Situation) -> Player | None:
    if now.position.win or now.position.swapped().win:
        return None
    return now.turn.opponent if now.match.doubler else now.turn


def decision(now: Situation) -> CheckerPlay | Doubling | Taking | None:
    if now.match.doubler:
        return Taking(now)
    if now.dice:
        return play if (play := CheckerPlay(now)).moves else None
    return Doubling(now) if may_double(now) else None


def after(now: Situation, move: str) -> Situation:
    match = now.match
    if match.doubler and move == TAKE:
        return replace(now, match=match.take())
    if turn(now) and not match.doubler:
        if ROLLED.fullmatch(move):
            return replace(now, dice=parse_dice(move))
        if move == SWAP:
            return Situation(now.position.swapped(), match, now.turn.opponent)
        if now.dice:
            return Situation(
                now.position.find_play(now.dice, move).result.swapped(), match, now.turn.opponent
            )
        if move == DOUBLE:
            return replace(now, match=match.double(now.turn))
    raise Forbidden(phrase("That cannot be done just now."))


def id(now: Situation) -> str:
    return now.xgid


def ways(look: Look, options: Options, state: MatchState | None) -> tuple[list[Situation], int]:
    """In the order of `LAYOUTS`. Checkers gather towards home, so the way with fewest pips is likeliest."""
    boards = _boards(look)
    if any(sum(side) > CHECKERS or side[OFF] == CHECKERS for board in boards for side in board):
        return [], 0
    pips = [sum(board.pips) for board in boards]
    match = Match(options.match_rules)
    if state and state.playing:
        match = replace(state.match, doubler=None, resignation=None)
    mover = (state and state.mover) or Player.WHITE
    situations = [Situation(board.seen_by(mover), match, mover) for board in boards]
    return situations, pips.index(min(pips)) if pips else 0


def shows(look: Look, now: Situation) -> bool:
    return now.position.seen_by(now.turn) in _boards(look)


def _boards(look: Look) -> tuple[Position, ...]:
    """From White's side."""
    reading = CheckerExercise.of({}, (), None).read(look)
    return reading.tables if reading and reading.clear else ()


def lesson_board(now: Situation) -> dict[str, Any]:
    white, black = (
        {point: count for point, count in enumerate(side) if point and count}
        for side in now.position.seen_by(now.turn)
    )
    board, cube = {"white": white, "black": black, "trays": True}, now.match.cube
    return board | ({"cube": cube.value, "owner": cube.owner} if cube.owner else {})


def beginning(now: Situation, options: Options) -> list[e.Event]:
    """Money play begins at 0–0, since its score is no part of the position."""
    match, rules = now.match, now.match.rules
    options = replace(options, **{name: getattr(rules, name) for name in rules.__slots__})
    score = (0, 0) if rules.money else (match.white, match.black)
    options = options.from_score(score, match.crawford if match.at_match_point else None)
    if (
        options.match.crawford and not match.crawford
    ):  # at such a score, only a match without that rule has none
        options = replace(options, crawford=False)
    events: list[e.Event] = [e.Start(GAME, options)]
    if match.cube != Cube():
        events.append(e.CubeSet(match.cube.value, match.cube.owner))
    events.append(e.Edit(now.position.id, now.turn, chosen=True))
    if match.doubler:
        return [*events, e.Double(now.turn, 2 * match.cube.value)]
    return [*events, e.Roll(now.turn, now.dice, electronic=True)] if now.dice else events
