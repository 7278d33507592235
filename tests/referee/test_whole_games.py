"""Seeded whole games through an imperfect camera, and players who do anything at all."""

import copy
import random

import pytest

from companion.game.options import Board, Mode
from companion.game.state import Phase
from companion.referee import commands as c
from companion.rules import backgammon, reversi
from tests.referee.noisy import backgammon_game, reversi_game
from tests.referee.tables import BLACK, WHITE, BackgammonTable, ReversiTable, backgammon_look
from vision.evidence import Sight

MODES = [Mode.REFEREE, Mode.RECORD]


def from_the_other_side(square, size):
    return f"{chr(2 * ord('a') + size - 1 - ord(square[0]))}{size + 1 - int(square[1:])}"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("seed", "size"), [(1, 6), (2, 8), (3, 8), (4, 10)])
def test_a_noisy_game_of_reversi_has_every_move_and_slip_and_nothing_else(seed, size, mode):
    table, moves, slips = reversi_game(seed, mode, size)
    seen = [(move.player, move.move) for move in table.moves]
    assert moves in (seen, [(player, from_the_other_side(square, size)) for player, square in seen])
    assert table.reasons == slips
    assert table.view.result


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("seed", "electronic"), [(1, False), (2, False), (4, False), (3, True)])
def test_a_noisy_game_of_backgammon_has_every_play_and_slip_and_nothing_else(seed, electronic, mode):
    table, plays, slips = backgammon_game(seed, mode, electronic)
    assert [(play.player, play.position_id, sorted(play.dice)) for play in table.moves] == plays
    assert table.reasons == slips
    assert table.view.result


def any_command(rng):
    player, number = rng.choice((WHITE, BLACK)), rng.randint(-1, 26)
    square = rng.choice("abcdefgz") + str(rng.randint(0, 8))
    move = rng.choice((square, "", "13/10", "24/18 13/9", "24/20"))
    rare = [
        c.NewGame(),
        c.EnterResult(rng.choice((player, None)), rng.randint(0, 3)),
        c.Resign(player, number % 5),
    ]
    common = [c.Undo(), c.Accept(), c.SwapTurn(), c.PauseClock(), c.OfferTakeback(), c.Touch(number)]
    common += [
        c.CorrectSquare(square, rng.choice((player, None))),
        c.CorrectPoint(number, rng.randint(-7, 7)),
    ]
    common += [c.CorrectDie(number % 3, rng.choice((None, number % 8))), c.MakeMove(move), c.Expect(move)]
    return rng.choice([rng.choice(rare), *common, *[c.Press(button) for button in c.Button] * 4])


def disturb_reversi(rng, table):
    position = table.view.position
    for _ in range(rng.choice((0, 1, 1, 1, 2))):
        position = position.after(rng.choice(position.legal_moves)) if position.legal_moves else position
    for _ in range(rng.choice((0, 0, 0, 1, 2, 30))):
        position = position.with_disc(rng.randrange(position.size**2), rng.choice((WHITE, BLACK, None)))
    if rng.random() < 0.04:
        position = reversi.Position.start(reversi.Variant(rng.choice((6, 8))))
    blur = rng.choice((0, 0, 0.1))
    rows = [
        "".join(rng.choice("#bw,*") if rng.random() < blur else mark for mark in row) for row in position.rows
    ]
    table.show(rows, rng.choice((0.5, 5)), turns=rng.choice((0,) * 9 + (1,)), refound=rng.random() < 0.2)


def disturb_backgammon(rng, table):
    chance, player = rng.random(), table.view.mover if rng.random() < 0.8 else rng.choice((WHITE, BLACK))
    own = table.board.swapped() if player is BLACK else table.board
    if chance < 0.25:
        table.throw_dice(
            *(rng.choice((1, 2, 3, 4, 5, 6, (2, 3))) for _ in range(rng.choice((1, 2, 2, 2, 3))))
        )
    elif chance < 0.5:
        table.dice = []
    elif chance < 0.9:
        dice = table.view.dice if all(table.view.dice) and chance < 0.8 else ()
        own = rng.choice(own.legal_plays(dice or (6, 1)) or [backgammon.Play((), own)]).result
    elif chance < 0.94:
        own = backgammon.Position.of(
            {rng.randint(1, 6): rng.randint(0, 15)}, {rng.randint(1, 6): rng.randint(0, 15)}
        )
    elif chance < 0.98:
        own = backgammon.Position.start()
    table.board = own.swapped() if player is BLACK else own
    noise = rng.choice(
        [
            {},
            {},
            {},
            {"hidden": {6, 7, 8}},
            {"weak": {6}},
            {"misread": {rng.randint(1, 24): rng.randint(-9, 9)}},
        ]
    )
    table.show(rng.choice((0.5, 3)), **noise)


def goes_on(table):
    """Whether players who lay the board as the screen shows it can get one more move recorded."""
    table.wait(1, Sight.CLEAR)
    for _ in range(8):
        view, before = table.view, len(table.log)
        if view.phase in (Phase.DOUBLED, Phase.RESIGNING):
            table.do(c.ByCompanion(c.Press(c.Button(view.turn))))
        elif isinstance(table, ReversiTable):
            play_reversi(table)
        else:
            play_backgammon(table)
        if any(event.kind in ("move", "play") for event in table.log[before:]):
            return True
    return False


def play_reversi(table):
    def lay(position):
        squares = table.view.squares if len(table.view.squares) == position.size else None
        marks = dict(zip(position.names(range(position.size**2)), "".join(position.rows), strict=True))
        table.show(["".join(map(marks.get, row)) for row in squares] if squares else position, 5)

    lay(table.view.position if table.view.phase is Phase.MOVE else reversi.Position.start())
    if table.view.phase is Phase.MOVE:
        position, expected = table.view.position, table.view.expected
        position = position.after(position.square(expected) if expected else position.legal_moves[0])
        lay(position)
        lay(position.after(position.legal_moves[0]) if position.legal_moves else position)


def play_backgammon(table):
    view = table.view
    mover, under_way = view.mover or WHITE, view.phase in (Phase.ROLL, Phase.MOVE) and view.position
    position = view.position if under_way else backgammon.Position.start()
    table.board = position if mover is WHITE else position.swapped()
    table.layout = view.layout
    table.lift(seconds=3)
    counts = backgammon_look(table.board, layout=table.layout).points.argmax(axis=1) - 15
    bar = [count for count in (table.board.mover[25], -table.board.opponent[25]) if count]
    for place, count in (*enumerate(counts.tolist()), *((24, count) for count in (0, *bar))):
        table.do(c.CorrectPoint(place, count))  # in case an earlier correction was a mistake
    if not view.options.electronic_dice:
        table.roll(6, 5)
    elif table.view.phase is not Phase.MOVE:
        table.do(c.ByCompanion(c.Press(c.Button(table.view.mover or WHITE))))
    view = table.view
    if len(view.dice) == 2 and all(view.dice) and view.position:
        plays = view.position.legal_plays(view.dice)
        table.board = view.position.swapped() if view.mover is BLACK else view.position
        table.move(view.mover or WHITE, view.expected or (str(plays[0]) if plays else ""))
        table.lift()
        table.press(view.mover or WHITE)
        table.wait(3)


def monkey(seed, game, board, steps):
    rng = random.Random(seed)
    options = {"board": board, "mode": rng.choice(list(Mode)), "clock": rng.choice((0, 0, 40))}
    options |= {"companion": rng.choice((None, None, BLACK)), "electronic_dice": rng.random() < 0.5}
    options |= {"length": rng.choice((0, 1, 3)), "beavers": True, "automatic_doubles": 1}
    if game == "reversi":
        table, disturb = ReversiTable(**options), disturb_reversi
    else:
        table, disturb = (
            BackgammonTable([rng.randint(1, 6) for _ in range(99)], **options),
            disturb_backgammon,
        )
    for _ in range(steps):
        chance = rng.random()
        if board is Board.CAMERA and chance < 0.7:
            disturb(rng, table)
        elif chance < 0.96:
            command = any_command(rng)
            table.do(c.ByCompanion(command) if table.view.turn is options["companion"] else command)
        else:
            table.wait(3, rng.choice(list(Sight)))
        view = table.view
        texts = [view.prompt, view.remark, *view.buttons.values()]
        texts += [view.warning.message, view.warning.fix, view.warning.rule] if view.warning else []
        assert all(len(str(text)) <= 90 for text in texts)
        assert not view.warning or c.Accept in view.allowed
        for_people = view.turn is None or view.turn is not options["companion"]
        if board is not Board.CAMERA:
            assert view.buttons or c.MakeMove in view.allowed or not for_people, "wedged"
        elif chance < 0.1:
            assert goes_on(copy.deepcopy(table)), "wedged"
        if chance > 0.985 and table.referee.record.events:
            table.restart()
            assert (table.view.moves, table.view.result) == (view.moves, view.result)
        elif view.warning and chance < 0.1:
            table.do(c.Accept())
            assert table.view.warning is None
    table.finish()


@pytest.mark.parametrize("board", list(Board))
@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_nothing_that_players_do_crashes_or_wedges_a_referee(game, board):
    for seed in range(4):
        monkey(seed, game, board, steps=150)
