"""Between a game of Reversi's events and its record."""

from collections.abc import Iterator, Sequence

from companion.records.reversi import Edit, Move, ReversiRecord
from companion.referee import events as ev
from companion.referee.options import Board, Options
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant, squares_in


def record_of(options: Options, events: Sequence[ev.Event]) -> ReversiRecord:
    variant = Variant(options.size, options.reverse, Player.WHITE if options.white_starts else Player.BLACK)
    actions: list[Move | Edit] = []
    for event in events:
        if isinstance(event, ev.Move):
            left = Position.from_rows(event.position, event.player.opponent, variant).past_any_pass()
            actions.append(Move(event.player, left.square(event.move), left, event.stood))
        elif isinstance(event, ev.Edit):
            actions.append(Edit(Position.from_rows(event.position, event.turn, variant).past_any_pass()))
    return ReversiRecord(variant, tuple(actions))


def events_of(record: ReversiRecord) -> Iterator[ev.Event]:
    variant = record.variant
    yield ev.Start(
        record.game,
        Options(
            board=Board.SCREEN,
            size=variant.size,
            reverse=variant.reverse,
            white_starts=variant.first is Player.WHITE,
        ),
    )
    before = Position.start(variant)
    for action in record.actions:
        after = action.position
        squares = "".join(after.rows)
        if isinstance(action, Edit):
            yield ev.Edit(squares, after.turn)
        else:
            flipped = squares_in(before.discs(action.player.opponent) & after.discs(action.player))
            flips = tuple(map(after.name, flipped))
            yield ev.Move(action.player, after.name(action.square), flips, squares, action.stood)
            if after.turn is action.player and not after.is_over:
                yield ev.Pass(action.player.opponent)
        before = after
    if outcome := before.outcome:
        black, white = outcome.tournament
        yield ev.GameOver(outcome.winner, black=outcome.black, white=outcome.white, score=(white, black))
