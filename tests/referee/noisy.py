"""Seeded whole games with slips, habits and an imperfect camera. Each returns its table and the truth."""

import random

from companion.game.options import Mode
from companion.referee.layout import LAYOUTS
from companion.rules import backgammon, reversi
from companion.rules.errors import Invalid
from tests.referee.tables import BLACK, WHITE, BackgammonTable, ReversiTable, die


def reversi_game(seed, mode=Mode.REFEREE, size=8):
    """In record mode the slips are left standing; in the others they are mended."""
    rng, table = random.Random(seed), ReversiTable(mode=mode)
    position, moves, slips, turns = reversi.Position.start(reversi.Variant(size)), [], [], rng.choice((0, 3))
    glare, unseen = rng.randrange(size * size), False

    def show(board, seconds=1, noise=True, hand=False):
        marks = list("".join(board.rows))
        for square in {glare, rng.randrange(size * size)} if noise and rng.random() < 0.4 else ():
            marks[square] = {".": ",", "B": rng.choice("bbw"), "W": "w"}[marks[square]]
        for square in range(rng.randrange(size), size * size, size) if hand else ():
            marks[square] = "#"
        table.show(["".join(marks[n : n + size]) for n in range(0, size * size, size)], seconds, turns=turns)

    show(position, noise=False)
    while not position.is_over:
        square, player, chance = rng.choice(position.legal_moves), position.turn, rng.random()
        flips, after = position.flips(square), position.play(square)
        victims = [s for s in reversi.squares_in(after.discs(player.opponent)) if s != glare]
        wrong = None
        if chance < 0.1:
            for count in range(len(flips)):
                board = position.with_disc(square, player)
                for flip in flips[:count]:
                    board = board.with_disc(flip, player)
                show(board, 1.5, noise=False, hand=rng.random() < 0.2)
        elif chance < 0.13 and len(moves) > 4:
            show(position.play(rng.choice(position.legal_moves)) if position.empties > 8 else position)
            show(position)
        elif chance < 0.16 and glare not in flips and position.empties > 4:
            wrong = "missed_flip", after.with_disc(rng.choice(flips), player.opponent)
        elif chance < 0.19 and victims and position.empties > 4:
            wrong = "extra_flip", after.with_disc(rng.choice(victims), player)
        elif chance < 0.22 and mode is not Mode.RECORD:
            spare = [
                s for s in range(size * size) if not position.at(s) and not position.flips(s) and s != glare
            ]
            wrong = ("illegal_square", position.with_disc(rng.choice(spare), player)) if spare else None
        if wrong:
            slips.append(wrong[0])
            show(wrong[1], 5, noise=False)
            if mode is Mode.RECORD:
                after = wrong[1]
            elif wrong[0] == "illegal_square":
                show(position)
        moves.append((player, position.name(square)))
        position = after.past_any_pass()
        # A reply may come before the next look. The order of any more moves than that could not be told.
        unseen = 0.3 < chance < 0.35 and not unseen and position.turn is not player and not position.is_over
        if not unseen:
            show(position, noise=not wrong)
    table.finish()
    return table, moves, slips


def backgammon_game(seed, mode=Mode.REFEREE, electronic=False):
    rng = random.Random(seed)
    rolls = [rng.randint(1, 6) for _ in range(997)]
    table = BackgammonTable(rolls, rng.choice(LAYOUTS), mode=mode, electronic_dice=electronic)
    phantom = [die(0.9, 0.3, 1, 0.7)] * (rng.random() < 0.3)
    plays, slips = [], []

    def show(seconds=1, noise=True, glitch=True):
        counts = {
            point: table.board.mover[point] - table.board.opponent[25 - point] for point in range(1, 25)
        }
        more = {"dice": table.dice + phantom * (rng.random() < 0.6)}
        chance = rng.random() if noise else 1
        if chance < 0.15:
            point = rng.randint(1, 24)
            more |= {
                "weak": {point},
                "misread": {point: counts[point] + rng.choice((-1, 0, 1)) * bool(counts[point])},
            }
        elif chance < 0.3 and (piles := [point for point, count in counts.items() if abs(count) > 6]):
            more["misread"] = {piles[0]: counts[piles[0]] - (1 if counts[piles[0]] > 0 else -1)}
        elif chance < 0.35 and glitch:
            more["hidden"] = set(range(start := rng.randint(1, 21), start + 3))
            more["dice"] = more["dice"][: rng.randrange(3)]
        elif chance < 0.4 and glitch:
            more["dice"] = more["dice"][1:]
        table.show(seconds, **more)

    def throw(dice):
        y, x = rng.uniform(0.4, 0.6), rng.choice((0.1, 0.6)) + rng.uniform(0, 0.2)
        table.dice = [die(x, y, dice[0]), die(x + rng.uniform(0.04, 0.1), rng.uniform(0.4, 0.6), dice[1])]
        show(glitch=False)

    def lay(board):
        table.board = board if player is WHITE else board.swapped()

    show(noise=False)
    position, player = backgammon.Position.start(), rng.choice((WHITE, BLACK))
    while not position.swapped().win:
        dice, chance = (rng.randint(1, 6), rng.randint(1, 6)), rng.random()
        if electronic:
            while table.view.phase != "move":
                assert table.press(player), table.view
            dice, player = table.view.dice, table.view.mover
        elif position.closed_out and seed % 2:
            position, player = position.swapped(), player.opponent
            continue
        else:
            while not plays and dice[0] == dice[1]:
                throw(dice)
                table.lift()
                dice = rng.randint(1, 6), rng.randint(1, 6)
            if chance > 0.97 and position.legal_plays((1, 2)) and not position.mover[25]:
                throw(((1, 2, 3, 4, 5, 6), rng.randint(1, 6)))  # cocked
                table.lift()
            throw(dice)
        options = position.legal_plays(dice) or [backgammon.Play((), position)]
        play = max(rng.sample(options, min(3, len(options))), key=lambda p: -p.result.mover.count(1))
        if chance < 0.1 and not play.result.win and not any(option.result.win for option in options):
            lay(rng.choice(options).result)  # a trial
            show()
        wrong = _slip(rng, position, dice, play) if 0.1 < chance < 0.16 else None
        for count in range(1, len(play.steps) * (not wrong)):
            lay(position.moved(play.steps[:count]))
            show()
        if wrong:
            slips.append(wrong[0])
            lay(wrong[1])
            show(noise=False)
            table.press(player) if electronic else table.lift()
            table.wait(3)
        result = wrong[1] if wrong and mode is Mode.RECORD else play.result
        lay(result)
        show(noise=not wrong and not result.win, glitch=not electronic)
        if electronic and not wrong and not result.win:
            table.press(player)
        elif not electronic and (
            chance < 0.9 or not play.steps and chance < 0.95 or wrong
        ):  # else a quick lift
            table.dice = []
            show(glitch=False)
        plays.append((player, result.id, sorted(dice)))
        position, player = result.swapped(), player.opponent
    table.finish()
    return table, plays, slips


def _slip(rng, position, dice, play):
    if len(play.steps) < 2 or position.all_home:
        return None
    last = play.steps[-1]
    steps = rng.choice([play.steps[:-1], (*play.steps[:-1], last._replace(end=max(last.end - 1, 1)))])
    try:
        board = position.moved(steps)
    except Invalid:
        return None
    fault = backgammon.diagnose(position, dice, board)
    return (fault.reason, board) if fault else None
