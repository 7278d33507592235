"""Between a backgammon match's events and its record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.records.backgammon import (
    Action,
    BackgammonRecord,
    Call,
    CubeAction,
    Edit,
    Game,
    Turn,
    last_play_unknown,
    play_between,
)
from companion.records.doubt import Doubt
from companion.referee import events as ev
from companion.referee.options import Board, Options
from companion.rules.backgammon import BAR, Ending, Position, Result, Variant, Win, diagnose, parse_steps
from companion.rules.errors import Invalid
from companion.rules.player import Player

CALLS = {ev.Double: Call.DOUBLE, ev.Take: Call.TAKE, ev.Drop: Call.DROP, ev.Beaver: Call.BEAVER}
ENDINGS = {
    Ending.BORNE_OFF: ev.Ending.PLAYED_OUT,
    Ending.DROPPED: ev.Ending.DROPPED,
    Ending.RESIGNED: ev.Ending.RESIGNED,
    Ending.TIME: ev.Ending.TIME,
}


def record_of(start: ev.Start, events: Sequence[ev.Event]) -> BackgammonRecord:
    options = start.options
    cuts = [index for index, event in enumerate(events) if isinstance(event, ev.NextGame)]
    names = options.white_name, options.black_name
    record = BackgammonRecord(options.match_rules, names, date=start.date or "", event=options.event)
    for first, end in zip([0, *cuts], [*cuts, len(events)], strict=True):
        game = _game(events[first:end], options.variant, record.score if record.games else options.score)
        # A board merely set up again is no game.
        if game.actions or game.result or game.doubts or not record.games:
            record = replace(record, games=(*record.games, game))
    return record


def _game(events: Sequence[ev.Event], variant: Variant, score: tuple[int, int]) -> Game:
    cube = 2 ** sum(isinstance(event, ev.Tie) and event.doubles for event in events)
    actions, doubts = _actions(events, variant)
    game = Game(score, tuple(actions), None, cube, tuple(doubts))
    over = next((event for event in events if isinstance(event, ev.GameOver)), None)
    if not over or not over.winner:
        return game
    ending = next(ours for ours, theirs in ENDINGS.items() if theirs is over.ending)
    result = Result(over.winner, over.points or 0, Win(over.times or 1), ending)
    if over.score:  # a file's scores need not add up from game to game
        white, black = over.score
        score = (
            (white - result.points, black) if over.winner is Player.WHITE else (white, black - result.points)
        )
    return replace(game, score=score, result=result)


def _actions(events: Sequence[ev.Event], variant: Variant) -> tuple[list[Action], list[Doubt]]:
    actions: list[Action] = []
    doubts: list[Doubt] = []
    board, side = variant.start, Player.WHITE  # the checkers, and from whose side they are seen
    rolled = False  # the last action is a roll whose turn has not ended
    for event in events:
        if isinstance(event, ev.Roll) and event.opening and not variant.plays_opening_roll:
            continue
        if rolled and isinstance(event, ev.Roll | ev.Reroll | ev.Play):
            del actions[-1]
        if isinstance(event, ev.Roll):
            actions.append(Turn(event.player, event.dice))
        elif isinstance(event, ev.Play):
            before = board if side is event.player else board.swapped()
            board, side = Position.from_id(event.position_id), event.player
            fault = diagnose(before, event.dice, board)
            if (fault and not event.stood) or last_play_unknown(actions):
                # The log skips something, so the play is given the board that it was made on.
                before = _before_play(board, event.move) or before
                fault = diagnose(before, event.dice, board)
                actions.append(Edit(before, side))
            play = play_between(before, event.dice, board)
            actions.append(Turn(event.player, event.dice, play, fault.reason if fault else None))
        elif isinstance(event, ev.Edit):
            board, side = Position.from_id(event.position), event.turn
            unplayed = [actions.pop()] if rolled else []  # it is played from the new position
            actions += [Edit(board, side), *(turn for turn in unplayed if _player(turn) is side)]
            rolled = not isinstance(actions[-1], Edit)
        elif isinstance(event, ev.Double | ev.Take | ev.Drop | ev.Beaver):
            if isinstance(event, ev.Beaver) and actions[-1:] == [CubeAction(event.player, Call.TAKE)]:
                del actions[-1]
            actions.append(CubeAction(event.player, CALLS[type(event)]))
        elif isinstance(event, ev.Doubt):
            doubts.append(Doubt(str(event.message), len(actions), event.at))
        if isinstance(event, (ev.Roll, ev.Reroll, ev.Play, ev.TurnEnded, *CALLS)):
            rolled = isinstance(event, ev.Roll)
    return actions, doubts


def _before_play(after: Position, notation: str) -> Position | None:
    mover, opponent = map(list, after)
    try:
        for start, end, hit in parse_steps(notation):
            mover[start], mover[end] = mover[start] + 1, mover[end] - 1
            if hit:
                opponent[BAR - end], opponent[BAR] = opponent[BAR - end] + 1, opponent[BAR] - 1
        return Position.of(dict(enumerate(mover)), dict(enumerate(opponent))).checked()
    except Invalid:
        return None


def _player(action: Action) -> Player:
    return action.turn if isinstance(action, Edit) else action.player


def events_of(record: BackgammonRecord) -> Iterator[ev.Event]:
    rules, (white, black) = record.rules, record.names
    yield ev.Start(
        record.game,
        Options(
            board=Board.SCREEN,
            white_name=white,
            black_name=black,
            event=record.event,
            variant=rules.variant,
            length=rules.length,
            cube=rules.cube,
            crawford=rules.crawford,
            jacoby=rules.jacoby,
            beavers=rules.beavers,
            automatic_doubles=rules.automatic_doubles,
            score=record.games[0].score if record.games else (0, 0),
        ),
        record.date,
    )
    for number, game in enumerate(record.games, 1):
        if number > 1:
            yield ev.NextGame(record.game, number)
        yield from _game_events(game, rules.variant)
        yield from (doubt.event for doubt in game.doubts)
        if result := game.result:
            score = BackgammonRecord(games=(game,)).score
            yield ev.GameOver(
                result.winner,
                ENDINGS[result.ending],
                final=0 < rules.length <= max(score) and number == len(record.games),
                points=result.points,
                times=int(result.win),
                score=score,
            )


def _game_events(game: Game, variant: Variant) -> Iterator[ev.Event]:
    # A file tells how high the automatic doubles went, but not which dice were tied.
    yield from [ev.Tie(0, doubles=True)] * (game.cube.bit_length() - 1)
    cube, beavered = game.cube, False
    for number, action in enumerate(game.actions, 1):
        if isinstance(action, Edit):
            yield ev.Edit(action.position.id, action.turn)
        elif isinstance(action, Turn):
            yield ev.Roll(action.player, action.dice, opening=number == 1 and variant.plays_opening_roll)
            if play := action.play:
                yield ev.Play(action.player, action.dice, str(play), play.result.id, bool(action.fault))
            elif number < len(game.actions):
                yield ev.TurnEnded(action.player)
        elif action.call is Call.DOUBLE:
            cube, beavered = cube * 2, False
            yield ev.Double(action.player, cube)
        elif action.call is Call.DROP:
            yield ev.Drop(action.player)
        else:
            if not beavered:
                yield ev.Take(action.player)
            if action.call is Call.BEAVER:
                cube, beavered = cube * 2, True
                yield ev.Beaver(action.player, cube)
