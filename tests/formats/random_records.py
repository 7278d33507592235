"""Seeded records that use everything a record can hold."""

import random
from contextlib import suppress
from dataclasses import asdict

from companion.game import events as e
from companion.game.backgammon.plays import play_between
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.rules import reversi
from companion.rules.backgammon import ROLLS, Position, Rules, Step, diagnose
from companion.rules.errors import Invalid
from companion.rules.player import Player


def reversi_record(seed):
    rng = random.Random(seed)
    size, reverse, first = rng.choice(reversi.SIZES), rng.random() < 0.3, rng.choice(list(Player))
    options = Options(board=Board.SCREEN, size=size, reverse=reverse, white_starts=first is Player.WHITE)
    record = Record([e.Start("reversi", options)])
    while not (state := record.state).result and rng.random() > 0.01:
        position = state.position
        player, square, chance = position.turn, rng.choice(position.legal_moves), rng.random()
        if chance < 0.03:
            changed = position.with_disc(rng.randrange(size**2), rng.choice([None, *Player]))
            record.add(*state.editing(changed.with_turn(rng.choice(list(Player)))))
        elif chance < 0.08:
            missed = position.play(square).with_disc(position.flips(square)[0], player.opponent)
            record.add(*state.moving(player, square, missed))
        elif chance < 0.1:
            record.add(*state.moving(player.opponent, square, position.with_disc(square, player.opponent)))
        else:
            record.add(*state.moving(player, square, position.play(square)))
    return record


def backgammon_record(seed, rules=None, watched=True, names=("Åse Ødegård 2", "Kåre")):
    rng = random.Random(seed)
    rules = rules or rng.choice([Rules(3), Rules(5), Rules(beavers=True, automatic_doubles=2)])
    options = Options(board=Board.SCREEN, white_name=names[0], black_name=names[1], **asdict(rules))
    record = Record([e.Start("backgammon", options)])
    _play_game(rng, record, watched)
    while not record.state.match.winner and record.state.number < 4:
        record.add(record.state.next_game(options))
        _play_game(rng, record, watched)
    return record


def _play_game(rng, record, watched):
    if rng.random() < 0.5 and (tie := record.state.tying(3)).doubles:
        record.add(tie)
    player, wins, begun = rng.choice(list(Player)), record.options.variant.wins, False
    if watched and rng.random() < 0.3:
        record.add(e.Edit(Position.of({13: 2, 6: 3}, {24: 1, 6: 14}).id, player))
    while not (state := record.state).result:
        if not watched and rng.random() < 0.1:
            record.add(state.ending(state.match.result(player, rng.choice(wins))))
        elif begun and rng.random() < 0.004:
            record.add(state.ending(state.match.resign(player, rng.choice(wins)).accept()))
        else:
            if begun and rng.random() < 0.03 and not state.match.why_not_double(player, player):
                _double(rng, record, player)
            if not record.state.result:
                _turn(rng, record, player, watched)
        player, begun = player.opponent, True


def _double(rng, record, player):
    record.add(record.state.doubling(player))
    answer = rng.choice(["take", "take", "drop"] + ["beaver"] * 2 * record.state.match.may_beaver)
    record.add(*record.state.dropping() if answer == "drop" else [e.Take(player.opponent)])
    if answer == "beaver":
        record.add(e.Beaver(player.opponent, record.state.match.cube.value * 2))


def _turn(rng, record, player, watched):
    opening = record.state.mover is None and record.options.variant.plays_opening_roll
    dice, position = rng.choice(ROLLS), record.state.position_of(player)
    record.add(e.Roll(player, dice, opening=opening))
    if not watched:
        record.add(e.TurnEnded(player))
        return
    after = rng.choice([play.result for play in position.legal_plays(dice)] or [position])
    if rng.random() < 0.1:
        with suppress(Invalid):
            after = after.moved([Step(rng.randint(1, 24), rng.randint(1, 24))])
    play, stood = play_between(position, dice, after), bool(diagnose(position, dice, after))
    record.add(*record.state.making(player, dice, play, stood))
