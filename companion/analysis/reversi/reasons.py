"""Why a Reversi move is good or bad. Each generator gives what is true of the move, weightiest first.

A merit is one that some other move lacks, and a flaw is one that the better move is free of.
"""

from collections.abc import Iterator

from companion.analysis.decision import Fact, reason
from companion.engines.reversi.search import anchored, corners
from companion.language import N_
from companion.rules.reversi import Position, Square, mask_of, squares_in


def merits(position: Position, square: Square) -> Iterator[Fact]:
    after, others = position.play(square), [position.play(move) for move in position.legal_moves]
    replies, own_moves = len(after.legal_moves), _own_moves(after)
    if (outcome := after.outcome) and outcome.winner is position.turn:
        yield reason("wins", N_("It wins the game."), N_("You can win the game with this move."))
    if len(others) == 1:
        yield reason("only", N_("It is the only legal move."), N_("There is only one legal move. Find it!"))
    if not position.variant.reverse:
        yield from _ground_won(position, square)
    if after.must_pass and not all(other.must_pass for other in others):
        yield reason(
            "forces_pass",
            N_("It leaves the other player no move, so they must pass."),
            N_("Can you leave the other player with no move at all?"),
        )
    if not position.variant.reverse and not _open_corners(after) and any(map(_open_corners, others)):
        yield reason(
            "guards_corners",
            N_("It gives no corner away, as another move would."),
            N_("Careful! Find a move that gives no corner away."),
        )
    all_replies = [len(other.legal_moves) for other in others]
    if 0 < replies == min(all_replies) < max(all_replies):
        yield reason(
            "fewest_replies",
            N_("It leaves the other player just one move.")
            if replies == 1
            else N_("It leaves the other player {replies} moves, as few as you can."),
            N_("Try to leave the other player as few moves as you can."),
            replies=replies,
        )
    if 1 < own_moves == max(map(_own_moves, others)) > min(map(_own_moves, others)):
        yield reason(
            "most_moves",
            N_("It keeps {moves} moves open for you, as many as you can."),
            N_("Try to keep many moves open for yourself."),
            moves=own_moves,
        )
    flips, all_flips = len(position.flips(square)), [len(position.flips(m)) for m in position.legal_moves]
    if flips == min(all_flips) < max(all_flips):
        yield reason(
            "fewest_flips",
            N_("It is a quiet move: no other flips fewer discs."),
            N_("Look for a quiet move that flips few discs."),
        )
    yield reason(
        "looks_ahead",
        N_("Looking ahead, no other move does better."),
        N_("There is a good move in row {row}. Can you see it?"),
        row=square // position.size + 1,
    )


def _ground_won(position: Position, square: Square) -> Iterator[Fact]:
    moves = position.legal_moves
    if _is_corner(position, square) and not all(_is_corner(position, move) for move in moves):
        yield reason(
            "corner",
            N_("It takes a corner, and a corner can never be flipped."),
            N_("Look at the corners. Can you take one?"),
        )
    if (gained := _built_on(position, square)) and not all(_built_on(position, move) for move in moves):
        yield reason(
            "safe_edge",
            N_("It builds on from your corner, with discs that can never be flipped."),
            N_("Can you build along the edge from a corner that is yours?"),
            squares_in(gained),
        )


def flaws(position: Position, square: Square, better: Square) -> Iterator[Fact]:
    after, instead, size = position.play(square), position.play(better), position.size
    if position.variant.reverse:
        if _is_corner(position, square) and not _is_corner(position, better):
            yield reason("stuck_corner", N_("It takes a corner, and you can never get rid of that disc."))
    else:
        if (given := _open_corners(after)) and not _open_corners(instead):
            corner = squares_in(given)[0]
            text = N_("It lets the other player take the corner {corner}.")
            yield reason("gives_corner", text, places=(corner,), corner=position.name(corner))
        if _is_corner(position, better) and not _is_corner(position, square):
            yield reason("misses_corner", N_("It misses the chance to take a corner."))
        if (risked := _risked(after, square)) and not _is_beside_empty_corner(instead, better):
            text = N_("It lies next to an empty corner, which is risky.")
            yield reason("beside_corner", text, places=squares_in(risked))
        safe, safer = (anchored(each.discs(position.turn), size) for each in (after, instead))
        if _built_on(position, better) and safer.bit_count() > safe.bit_count() and not safe >> square & 1:
            text = N_("It misses the chance to build on from your corner.")
            yield reason("misses_safe_edge", text, places=squares_in(safer & ~safe))
    if instead.must_pass and after.legal_moves:
        yield reason("misses_pass", N_("It misses the chance to make the other player pass."))
    replies, fewer = len(after.legal_moves), len(instead.legal_moves)
    if replies > fewer + 1:
        text = N_("It gives the other player {replies} moves instead of {fewer}.")
        yield reason("more_replies", text, replies=replies, fewer=fewer)
    if (kept := _own_moves(after)) + 1 < (more := _own_moves(instead)):
        text = N_("It leaves you fewer moves: {kept} instead of {more}.")
        yield reason("fewer_moves", text, kept=kept, more=more)


def _risked(after: Position, square: Square) -> int:
    """The empty corner that this square lies diagonally beside, if any."""
    empty = ~(after.black | after.white)
    return sum(corner.square & empty for corner in corners(after.size) if corner.diagonal == 1 << square)


def _is_beside_empty_corner(after: Position, square: Square) -> bool:
    empty = ~(after.black | after.white)
    return any(
        each.square & empty and (each.diagonal | each.beside) >> square & 1 for each in corners(after.size)
    )


def _built_on(position: Position, square: Square) -> int:
    """The discs that a move along the edge from one's own corner makes safe."""
    before, after = (anchored(p.discs(position.turn), p.size) for p in (position, position.play(square)))
    return after & ~before if after >> square & 1 and not _is_corner(position, square) else 0


def _is_corner(position: Position, square: Square) -> bool:
    return any(corner.square == 1 << square for corner in corners(position.size))


def _open_corners(position: Position) -> int:
    return mask_of(square for square in position.legal_moves if _is_corner(position, square))


def _own_moves(after: Position) -> int:
    """The moves that whoever has just moved would have, were it their turn again."""
    return len(after.with_turn(after.turn.opponent).legal_moves)
