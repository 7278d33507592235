"""Between a game of Reversi's events and its record."""

from collections.abc import Iterator, Sequence

from companion.records.doubt import Doubt
from companion.records.reversi import Edit, Forfeit, Move, ReversiRecord
from companion.referee import events as ev
from companion.referee.options import Board, Options
from companion.referee.reversi.state import start_position
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant, squares_in


def record_of(start: ev.Start, events: Sequence[ev.Event]) -> ReversiRecord:
    options = start.options
    variant = Variant(options.size, options.reverse, Player.WHITE if options.white_starts else Player.BLACK)
    actions: list[Move | Edit] = [Edit(start_position(options))] if any(options.corners) else []
    doubts: list[Doubt] = []
    forfeit = None
    for event in events:
        if isinstance(event, ev.Move):
            left = Position.from_rows(event.position, event.player.opponent, variant).past_any_pass()
            actions.append(Move(event.player, left.square(event.move), left, event.stood))
        elif isinstance(event, ev.Edit):
            actions.append(Edit(Position.from_rows(event.position, event.turn, variant).past_any_pass()))
        elif isinstance(event, ev.Doubt):
            doubts.append(Doubt(str(event.message), len(actions), event.at))
        elif isinstance(event, ev.GameOver) and event.winner and event.ending is not ev.Ending.PLAYED_OUT:
            forfeit = Forfeit(event.winner.opponent, event.ending is ev.Ending.TIME)
    names = options.white_name, options.black_name
    return ReversiRecord(
        variant, tuple(actions), names, start.date or "", forfeit, tuple(doubts), options.event
    )


def events_of(record: ReversiRecord) -> Iterator[ev.Event]:
    variant = record.variant
    yield ev.Start(
        record.game,
        Options(
            board=Board.SCREEN,
            white_name=record.names[0],
            black_name=record.names[1],
            event=record.event,
            size=variant.size,
            reverse=variant.reverse,
            white_starts=variant.first is Player.WHITE,
        ),
        record.date,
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
    yield from (doubt.event for doubt in record.doubts)
    if forfeit := record.forfeit:
        ending = ev.Ending.TIME if forfeit.on_time else ev.Ending.RESIGNED
        black, white = before.count(Player.BLACK), before.count(Player.WHITE)
        yield ev.GameOver(forfeit.loser.opponent, ending, black=black, white=white)
    elif outcome := before.outcome:
        black, white = outcome.tournament
        yield ev.GameOver(outcome.winner, black=outcome.black, white=outcome.white, score=(white, black))
