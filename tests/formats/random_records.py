"""Seeded records that use everything a record can hold."""

import random
from contextlib import suppress

from companion.records import backgammon, reversi
from companion.records.backgammon import Call, CubeAction, Turn, play_between

from companion.rules import reversi as discs
from companion.rules.backgammon import ROLLS, Match, Position, Rules, Step, diagnose
from companion.rules.ending import Ending
from companion.rules.errors import Invalid
from companion.rules.player import Player


def reversi_record(seed):
    rng = random.Random(seed)
    variant = discs.Variant(rng.choice(discs.SIZES), rng.random() < 0.3, rng.choice(list(Player)))
    position, actions = discs.Position.start(variant), []
    while not position.is_over and rng.random() > 0.01:
        player, square, chance = position.turn, rng.choice(position.legal_moves), rng.random()
        if chance < 0.03:
            changed = position.with_disc(rng.randrange(variant.size**2), rng.choice([None, *Player]))
            action = reversi.Edit(changed.with_turn(rng.choice(list(Player))).past_any_pass())
        elif chance < 0.08:
            missed = position.play(square).with_disc(position.flips(square)[0], player.opponent)
            action = reversi.Move(player, square, missed.past_any_pass(), stood=True)
        elif chance < 0.1:
            out_of_turn = position.with_disc(square, player.opponent).past_any_pass()
            action = reversi.Move(player.opponent, square, out_of_turn, stood=True)
        else:
            action = reversi.Move(player, square, position.after(square))
        actions.append(action)
        position = action.position
    return reversi.ReversiRecord(variant, tuple(actions))


def backgammon_record(seed, rules=None, watched=True, names=("Åse Ødegård 2", "Kåre")):
    rng = random.Random(seed)
    rules = rules or rng.choice([Rules(3), Rules(5), Rules(beavers=True, automatic_doubles=2)])
    match, games = Match(rules), []
    while not match.winner and len(games) < 4:
        games.append(_game(rng, match.opening_tie() if rng.random() < 0.5 else match, watched))
        match = match.scored(games[-1].result)
    return backgammon.BackgammonRecord(rules, names, tuple(games))


def _game(rng, match, watched):
    position, player, actions, result = match.rules.variant.start, rng.choice(list(Player)), [], None
    score, cube = (match.white, match.black), match.cube.value
    if watched and rng.random() < 0.3:
        position = Position.of({13: 2, 6: 3}, {24: 1, 6: 14})
        actions.append(backgammon.Edit(position, player))
    while not result:
        begun = any(isinstance(action, Turn) for action in actions)
        if not watched and rng.random() < 0.1:
            result = match.result(player, rng.choice(match.rules.variant.wins))
            break
        if begun and rng.random() < 0.004:
            result = match.resign(player, rng.choice(match.rules.variant.wins)).accept()
            break
        if begun and rng.random() < 0.03 and not match.why_not_double(player, player):
            match = match.double(player)
            call = rng.choice([Call.TAKE, Call.TAKE, Call.DROP] + [Call.BEAVER] * 2 * match.may_beaver)
            actions += [CubeAction(player, Call.DOUBLE), CubeAction(player.opponent, call)]
            if call is Call.DROP:
                result = match.drop()
                break
            match = match.take() if call is Call.TAKE else match.beaver()
        turn = _turn(rng, position, player) if watched else Turn(player, rng.choice(ROLLS))
        actions.append(turn)
        if turn.play and turn.play.result.win:
            result = match.result(player, turn.play.result.win, Ending.PLAYED_OUT)
        position, player = turn.play.result.swapped() if turn.play else position, player.opponent
    return backgammon.Game(score, tuple(actions), result, cube)


def _turn(rng, position, player):
    dice = rng.choice(ROLLS)
    after = rng.choice([play.result for play in position.legal_plays(dice)] or [position])
    if rng.random() < 0.1:
        with suppress(Invalid):
            after = after.moved([Step(rng.randint(1, 24), rng.randint(1, 24))])
    fault = diagnose(position, dice, after)
    return Turn(player, dice, play_between(position, dice, after), fault.reason if fault else None)
