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
    play_between,
)
from companion.referee import events as ev
from companion.referee.options import Board, Options
from companion.rules.backgammon import Ending, Position, Result, Rules, Win, diagnose
from companion.rules.player import Player

CALLS = {ev.Double: Call.DOUBLE, ev.Take: Call.TAKE, ev.Drop: Call.DROP, ev.Beaver: Call.BEAVER}
ENDINGS = {  # files have no word for a loss on time
    Ending.BORNE_OFF: ev.Ending.PLAYED_OUT,
    Ending.DROPPED: ev.Ending.DROPPED,
    Ending.RESIGNED: ev.Ending.RESIGNED,
}


def record_of(options: Options, events: Sequence[ev.Event]) -> BackgammonRecord:
    rules = Rules(
        options.length, options.crawford, options.jacoby, options.beavers, options.automatic_doubles
    )
    cuts = [index for index, event in enumerate(events) if isinstance(event, ev.NextGame)]
    record = BackgammonRecord(rules, (options.white_name, options.black_name))
    for first, end in zip([0, *cuts], [*cuts, len(events)], strict=True):
        game = _game(events[first:end], record.score if record.games else options.score)
        if game.actions or game.result or not record.games:  # a board merely set up again is no game
            record = replace(record, games=(*record.games, game))
    return record


def _game(events: Sequence[ev.Event], score: tuple[int, int]) -> Game:
    cube = 2 ** sum(isinstance(event, ev.Tie) and event.doubles for event in events)
    game = Game(score, tuple(_actions(events)), cube=cube)
    over = next((event for event in events if isinstance(event, ev.GameOver)), None)
    if not over or not over.winner:
        return game
    ending = next((ours for ours, theirs in ENDINGS.items() if theirs is over.ending), Ending.RESIGNED)
    result = Result(over.winner, over.points or 0, Win(over.times or 1), ending)
    if over.score:  # a file's scores need not add up from game to game
        white, black = over.score
        score = (
            (white - result.points, black) if over.winner is Player.WHITE else (white, black - result.points)
        )
    return replace(game, score=score, result=result)


def _actions(events: Sequence[ev.Event]) -> list[Action]:
    actions: list[Action] = []
    board, side = Position.start(), Player.WHITE  # the checkers, and from whose side they are seen
    rolled = False  # the last action is a roll whose turn has not ended
    for event in events:
        if rolled and isinstance(event, ev.Roll | ev.Reroll | ev.Play):
            del actions[-1]
        if isinstance(event, ev.Roll):
            actions.append(Turn(event.player, event.dice))
        elif isinstance(event, ev.Play):
            before = board if side is event.player else board.swapped()
            board, side = Position.from_id(event.position_id), event.player
            fault = diagnose(before, event.dice, board) if event.stood else None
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
        if isinstance(event, (ev.Roll, ev.Reroll, ev.Play, ev.TurnEnded, *CALLS)):
            rolled = isinstance(event, ev.Roll)
    return actions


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
            length=rules.length,
            crawford=rules.crawford,
            jacoby=rules.jacoby,
            beavers=rules.beavers,
            automatic_doubles=rules.automatic_doubles,
            score=record.games[0].score if record.games else (0, 0),
        ),
    )
    for number, game in enumerate(record.games, 1):
        if number > 1:
            yield ev.NextGame(record.game, number)
        yield from _game_events(game)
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


def _game_events(game: Game) -> Iterator[ev.Event]:
    # A file tells how high the automatic doubles went, but not which dice were tied.
    yield from [ev.Tie(0, doubles=True)] * (game.cube.bit_length() - 1)
    cube, beavered = game.cube, False
    for number, action in enumerate(game.actions, 1):
        if isinstance(action, Edit):
            yield ev.Edit(action.position.id, action.turn)
        elif isinstance(action, Turn):
            yield ev.Roll(action.player, action.dice, opening=number == 1)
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
